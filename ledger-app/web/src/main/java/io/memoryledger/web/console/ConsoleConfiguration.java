package io.memoryledger.web.console;

import io.memoryledger.engine.node.LedgerNode;
import io.memoryledger.web.request.RateLimit;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.servlet.config.annotation.ResourceHandlerRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** The console's part of the web server. */
@Configuration(proxyBeanMethods = false)
@Import({
    ConsoleSecurity.class,
    RefusalPages.class,
    SignInPages.class,
    OverviewPage.class,
    VerificationPages.class,
    MemoryPages.class,
    EvidencePages.class,
    TracePages.class,
    IncidentPages.class,
    IncidentForms.class,
    ReportPages.class,
    ReviewPages.class,
    PolicyPages.class,
    KeyPages.class,
    SubjectPages.class,
    ContainmentPages.class
})
public class ConsoleConfiguration implements WebMvcConfigurer {
    private final ConsoleRequest.Resolver visits;

    ConsoleConfiguration(LedgerNode node, ConsoleSessions sessions, RateLimit rate) {
        visits = new ConsoleRequest.Resolver(node, sessions, rate);
    }

    /**
     * A link that opens the sign-in page with a key filled in, and then leads to an incident or else the overview. The
     * key is in the fragment, which no request carries, but a browser's history may keep it: give such a link only for
     * a ledger that is thrown away, such as the demo's.
     *
     * @param url the server's, with no slash at the end
     */
    public static String signInLink(String url, String key, @Nullable String incident) {
        return url + ConsoleLinks.signIn(incident == null ? "/" : ConsoleLinks.incident(incident)) + "#key="
                + ConsoleLinks.encode(key);
    }

    @Override
    public void addResourceHandlers(ResourceHandlerRegistry resources) {
        resources.addResourceHandler(ConsoleLinks.ASSETS + "/**").addResourceLocations("classpath:/console/");
        // The chain finds each library's version.
        resources
                .addResourceHandler("/webjars/**")
                .addResourceLocations("classpath:/META-INF/resources/webjars/")
                .resourceChain(false);
    }

    @Override
    public void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
        resolvers.add(visits);
    }
}
