package io.memoryledger.web.console;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.web.request.Problem;
import jakarta.servlet.http.HttpServletRequest;
import org.springframework.http.HttpStatusCode;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.servlet.ModelAndView;

/** Shows a refusal as a page. A form's script takes the notice out of that page, and shows it above the form. */
@ControllerAdvice(basePackageClasses = ConsoleConfiguration.class)
class RefusalPages {

    @ExceptionHandler(RuntimeException.class)
    ModelAndView refused(RuntimeException failure, HttpServletRequest request) {
        Problem problem = Problem.of(failure);
        if (problem.code() == RefusalCode.UNAUTHENTICATED && !ConsoleRequest.isScripted(request)) {
            return ConsoleRequest.seeOther(ConsoleLinks.signIn(addressOf(request)));
        }
        ModelAndView page = ConsoleRequest.of(request)
                .map(visit -> visit.page("problem"))
                .orElseGet(() -> new ModelAndView("console/problem"));
        page.setStatus(HttpStatusCode.valueOf(problem.status()));
        return page.addObject("problem", problem);
    }

    private static String addressOf(HttpServletRequest request) {
        String query = request.getQueryString();
        return request.getMethod().equals("GET")
                ? ConsoleLinks.own(request.getRequestURI() + (query == null ? "" : "?" + query))
                : "/";
    }
}
