package io.memoryledger.api.routes;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.Call;
import io.memoryledger.api.Json;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.Route;
import io.memoryledger.api.command.Command;
import io.memoryledger.api.query.Query;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One call of the public API, as its {@link Route} describes it.
 *
 * @param reply the type that the call is answered with; {@code String} travels as plain text
 */
public record Endpoint(Class<? extends Call<?>> type, Route route, Class<?> reply) {
    /** Every call that a client can send. No other type is ever deserialized. */
    public static final List<Endpoint> ALL = Stream.<Class<?>>of(Command.class, Query.class)
            .flatMap(family -> Arrays.stream(family.getPermittedSubclasses()))
            .map(Endpoint::describe)
            .toList();

    private static final Map<Class<?>, Endpoint> BY_TYPE =
            ALL.stream().collect(Collectors.toMap(Endpoint::type, Function.identity()));

    public static Endpoint of(Class<?> type) {
        Endpoint endpoint = BY_TYPE.get(type);
        if (endpoint == null) {
            throw RefusalCode.INVALID_REQUEST.because(type.getName() + " is not one of the ledger's calls");
        }
        return endpoint;
    }

    public String method() {
        return route.http().substring(0, route.http().indexOf(' '));
    }

    public String path() {
        return route.http().substring(route.http().indexOf(' ') + 1);
    }

    /** Whether components outside the path travel in a JSON body; otherwise they are query parameters. */
    public boolean hasBody() {
        return method().equals("POST") || method().equals("PUT");
    }

    public boolean inPath(String component) {
        return path().contains("{" + component + "}");
    }

    @SuppressWarnings("unchecked") // Only the two sealed families of calls get here.
    private static Endpoint describe(Class<?> type) {
        var types = Json.STRICT.getTypeFactory();
        Class<?> reply = types.findTypeParameters(types.constructType(type), Call.class)[0].getRawClass();
        return new Endpoint((Class<? extends Call<?>>) type, requireNonNull(type.getAnnotation(Route.class)), reply);
    }
}
