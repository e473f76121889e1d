package io.memoryledger.server.http;

import io.memoryledger.api.Endpoint;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.springframework.http.server.PathContainer;
import org.springframework.web.util.pattern.PathPattern;
import org.springframework.web.util.pattern.PathPatternParser;

/** Finds the endpoint that a request names. */
final class Routes {
    private record Entry(PathPattern pattern, Endpoint endpoint) {}

    /** An endpoint, with the values of the components in its path. */
    record Match(Endpoint endpoint, Map<String, String> path) {}

    private static final List<Entry> ENTRIES = Endpoint.ALL.stream()
            .map(endpoint -> new Entry(PathPatternParser.defaultInstance.parse(endpoint.path()), endpoint))
            .sorted(Comparator.comparing(Entry::pattern, PathPattern.SPECIFICITY_COMPARATOR))
            .toList();

    private Routes() {}

    static Optional<Match> find(HttpServletRequest request) {
        PathContainer path = PathContainer.parsePath(request.getRequestURI());
        for (Entry entry : ENTRIES) {
            var found = entry.endpoint().method().equals(request.getMethod())
                    ? entry.pattern().matchAndExtract(path)
                    : null;
            if (found != null) {
                return Optional.of(new Match(entry.endpoint(), found.getUriVariables()));
            }
        }
        return Optional.empty();
    }

    /** The methods that the request's path takes; none if there is no such path. */
    static Set<String> methodsFor(HttpServletRequest request) {
        PathContainer path = PathContainer.parsePath(request.getRequestURI());
        return ENTRIES.stream()
                .filter(entry -> entry.pattern().matches(path))
                .map(entry -> entry.endpoint().method())
                .collect(Collectors.toCollection(TreeSet::new));
    }
}
