package io.memoryledger.core.access;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.ImportNotes;
import io.memoryledger.api.model.Suspendable;
import io.memoryledger.core.content.TextComparison;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.state.Key;
import io.memoryledger.core.state.SubjectFields;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.subject.SubjectIds;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps a mistyped name from looking like containment. A name that is like no other may be suspended in advance. */
final class SuspendedNames {
    private SuspendedNames() {}

    static String given(TenantState state, Suspendable target, @Nullable String name) {
        if (target == Suspendable.TENANT) {
            if (name != null && !name.equals(state.tenant())) {
                throw RefusalCode.INVALID_REQUEST.because(
                        "name: this key belongs to the tenant '" + state.tenant() + "'; give that name or none");
            }
            return state.tenant();
        }
        if (name == null) {
            throw RefusalCode.INVALID_REQUEST.because("name is required, unless the target is the tenant");
        }
        return name;
    }

    /** Refuses an unknown name that differs only by case or spaces from a known one, or from one of {@code more}. */
    static void refuseNearMiss(CommandContext context, Suspendable target, String name, Stream<String> more) {
        List<String> known = known(context.state(), target).toList();
        if (known.contains(name)) {
            return;
        }
        boolean subjects = target == Suspendable.RECALL;
        String given =
                subjects ? SubjectFields.in(context.commandAsSent()).iterator().next() : name;
        String wanted = loosely(given);
        Stream<String> others = Stream.concat(known.stream(), more);
        (subjects ? idsOf(context, others.toList()) : others)
                .filter(each -> loosely(each).equals(wanted))
                .findFirst()
                .ifPresent(meant -> {
                    throw RefusalCode.INVALID_REQUEST.because(
                            "name: '" + given + "' is not in use, but '" + meant + "' is; case and spaces must match");
                });
    }

    private static Stream<String> known(TenantState state, Suspendable target) {
        return switch (target) {
            case CHANNEL ->
                Stream.of(state.channels(), state.policy().trustedChannels().stream(), Stream.of(ImportNotes.CHANNEL))
                        .flatMap(Function.identity());
            // Not the names that were asked for, which a model chooses.
            case ACTION -> state.policy().actions().keySet().stream();
            case RECALL ->
                Stream.concat(
                        state.subjectsServed(),
                        state.keys().stream().map(Key::subject).flatMap(Stream::ofNullable));
            case WRITER, TENANT -> Stream.empty();
        };
    }

    private static Stream<String> idsOf(CommandContext context, List<String> handles) {
        SubjectIds ids = new SubjectIds(context.state().subjects(), context.contents(), context.hasher());
        return ids.idsOf(handles).values().stream().sorted();
    }

    static boolean alike(String one, String other) {
        return loosely(one).equals(loosely(other));
    }

    private static String loosely(String name) {
        return TextComparison.normalise(name).replace(" ", "");
    }
}
