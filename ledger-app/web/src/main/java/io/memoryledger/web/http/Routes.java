package io.memoryledger.web.http;

import io.memoryledger.api.routes.Endpoint;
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
    private record Entry(String method, PathPattern pattern, Endpoint endpoint) {}

    /** An endpoint, with the values of the components in its path. */
    record Match(Endpoint endpoint, Map<String, String> path) {}

    /** By the word after {@code /v1}, so that a request is tried against a few patterns only. */
    private static final Map<String, List<Entry>> BY_RESOURCE = Endpoint.ALL.stream()
            .map(endpoint ->
                    new Entry(endpoint.method(), PathPatternParser.defaultInstance.parse(endpoint.path()), endpoint))
            .sorted(Comparator.comparing(Entry::pattern, PathPattern.SPECIFICITY_COMPARATOR))
            .collect(Collectors.groupingBy(entry -> resourceOf(entry.endpoint().path())));

    private Routes() {}

    static Optional<Match> find(HttpServletRequest request) {
        PathContainer path = PathContainer.parsePath(request.getRequestURI());
        for (Entry entry : candidatesFor(path)) {
            var found =
                    entry.method().equals(request.getMethod()) ? entry.pattern().matchAndExtract(path) : null;
            if (found != null) {
                return Optional.of(new Match(entry.endpoint(), found.getUriVariables()));
            }
        }
        return Optional.empty();
    }

    /** The methods that the request's path takes; none if there is no such path. */
    static Set<String> methodsFor(HttpServletRequest request) {
        PathContainer path = PathContainer.parsePath(request.getRequestURI());
        return candidatesFor(path).stream()
                .filter(entry -> entry.pattern().matches(path))
                .map(Entry::method)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** The second word of a path, or nothing if it has none. */
    static String resourceOf(String path) {
        String[] words = path.split("/", 4);
        return words.length < 3 ? "" : words[2];
    }

    private static List<Entry> candidatesFor(PathContainer path) {
        return BY_RESOURCE.getOrDefault(resourceOf(path.value()), List.of());
    }
}
