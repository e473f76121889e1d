package io.memoryledger.web.console;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.web.request.Problem;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.springframework.http.HttpStatusCode;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.servlet.ModelAndView;

/** Shows a refusal as a page, or, when htmx asked, as a notice above the page that is there. */
@ControllerAdvice(basePackageClasses = ConsoleConfiguration.class)
class RefusalPages {
    @ExceptionHandler(RuntimeException.class)
    ModelAndView refused(RuntimeException failure, HttpServletRequest request, HttpServletResponse response) {
        Problem problem = Problem.of(failure);
        boolean inPlace = request.getHeader("HX-Request") != null;
        if (problem.code() == RefusalCode.UNAUTHENTICATED) {
            if (!inPlace) {
                return ConsoleRequest.seeOther(ConsoleLinks.signIn(addressOf(request)));
            }
            response.setHeader("HX-Redirect", ConsoleLinks.SIGN_IN);
        }
        if (inPlace) {
            response.setHeader("HX-Retarget", "#problem");
            response.setHeader("HX-Reselect", "#refusal");
            response.setHeader("HX-Reswap", "innerHTML show:window:top");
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
