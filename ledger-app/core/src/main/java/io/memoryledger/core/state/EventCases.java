package io.memoryledger.core.state;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.event.Event;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A switch over a sealed family of events, which Java 17 lacks. One with a missing case cannot be made, so keep it in
 * a constant: a forgotten event then fails every test that loads its class.
 *
 * @param <C> what each case is given beside the event
 * @param <R> what it answers
 */
public final class EventCases<C, R> {
    private final Map<Class<?>, BiFunction<C, Event, R>> byType = new HashMap<>();

    /** A type may be a whole family, to hand it on to its own cases. */
    public record Case<C, R>(List<Class<?>> types, BiFunction<C, Event, R> handler) {}

    @SafeVarargs
    public EventCases(Class<? extends Event> family, Case<C, R>... cases) {
        for (Case<C, R> each : cases) {
            each.types().stream().flatMap(EventCases::recordsOf).forEach(type -> {
                if (byType.put(type, each.handler()) != null) {
                    throw new IllegalArgumentException("two cases for " + type.getSimpleName());
                }
            });
        }
        List<String> missing = recordsOf(family)
                .filter(type -> !byType.containsKey(type))
                .map(Class::getSimpleName)
                .toList();
        if (!missing.isEmpty()) {
            throw new IllegalArgumentException("no case for " + missing);
        }
    }

    public R apply(C context, Event event) {
        return requireNonNull(byType.get(event.getClass())).apply(context, event);
    }

    /** For cases that need nothing but the event. */
    @SuppressWarnings("NullAway") // Null is the only value of Void.
    public R apply(Event event) {
        return apply(null, event);
    }

    public static <C, E extends Event, R> Case<C, R> answer(Class<E> type, BiFunction<C, E, R> handler) {
        return new Case<>(List.of(type), (context, event) -> handler.apply(context, type.cast(event)));
    }

    public static <C, E extends Event, R> Case<C, R> answer(Class<E> type, Function<E, R> handler) {
        return answer(type, (context, event) -> handler.apply(event));
    }

    public static <C, R> Case<C, R> always(R answer, Class<?>... types) {
        return new Case<>(List.of(types), (context, event) -> answer);
    }

    public static <C, E extends Event> Case<C, Void> on(Class<E> type, BiConsumer<C, E> handler) {
        return answer(type, (context, event) -> {
            handler.accept(context, event);
            return null;
        });
    }

    public static <C> Case<C, Void> ignore(Class<?>... types) {
        return new Case<>(List.of(types), (context, event) -> null);
    }

    private static Stream<Class<?>> recordsOf(Class<?> type) {
        return type.isSealed()
                ? Stream.of(type.getPermittedSubclasses()).flatMap(EventCases::recordsOf)
                : Stream.of(type);
    }
}
