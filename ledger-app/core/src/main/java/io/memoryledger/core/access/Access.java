package io.memoryledger.core.access;

import io.memoryledger.api.Call;
import io.memoryledger.api.Permission;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.Route;
import io.memoryledger.api.command.ConversationCall;
import io.memoryledger.api.command.Extract;
import io.memoryledger.api.command.ImportNotes;
import io.memoryledger.api.command.OpenSession;
import io.memoryledger.api.command.RegisterSource;
import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.state.Key;
import io.memoryledger.core.state.TenantState;
import java.time.Instant;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The first two checks on every call: the key, then its permission. */
public final class Access {
    private Access() {}

    /**
     * Refuses a caller who may not make calls of this type. One with no {@link Route} is the server's own.
     *
     * @param actor a key's id, or {@link RecordedEvent#OPERATOR}
     */
    public static void authorize(TenantState state, String actor, Class<?> callType, Instant now) {
        authorize(state::key, actor, callType, now);
    }

    /** The same check, for a caller that has the tenant's keys without its state. */
    public static void authorize(Function<String, Optional<Key>> keys, String actor, Class<?> callType, Instant now) {
        Route route = callType.getAnnotation(Route.class);
        if (actor.equals(RecordedEvent.OPERATOR)) {
            if (route != null && !route.operator()) {
                throw RefusalCode.FORBIDDEN.because(
                        "the operator's key reads and writes no tenant; use one of the tenant's keys");
            }
            return;
        }
        Key key = keys.apply(actor)
                .filter(known -> !known.revoked())
                .orElseThrow(() -> RefusalCode.UNAUTHENTICATED.because("the key is unknown or revoked"));
        refuseIfExpired(key, now);
        if (route == null) {
            return;
        }
        if (route.operator()) {
            throw RefusalCode.FORBIDDEN.because("this call takes the operator's key");
        }
        if (route.needsAll()) {
            Arrays.stream(route.permissions()).forEach(each -> require(key, each));
        } else if (route.permissions().length > 0) {
            require(key, route.permissions());
        }
    }

    /** The permissions that depend on what a command says. They too come before its fields are validated, so any field may be null. */
    public static void authorizeContent(CommandContext context, Call<?> command) {
        if (command instanceof ConversationCall call) {
            checkPin(context.key(), call.subject());
        } else if (command instanceof OpenSession open) {
            checkPin(context.key(), open.subject());
        } else if (command instanceof Extract extract) {
            checkPin(context.key(), extract.subject());
        } else if (command instanceof ImportNotes notes) {
            checkPin(context.key(), notes.subject());
        } else if (command instanceof RegisterSource register) {
            checkPin(context.key(), register.subject());
            boolean revisesFields = context.state()
                    .source(register.id())
                    .filter(known ->
                            context.key().reaches(known) && known.newest().vouched())
                    .isPresent();
            if (revisesFields || !register.fields().isEmpty()) {
                require(context.key(), Permission.VOUCH);
            }
        }
    }

    public static void refuseIfExpired(Key key, Instant now) {
        if (key.expired(now)) {
            throw RefusalCode.UNAUTHENTICATED.because("the key expired at " + key.expiresAt());
        }
    }

    public static void require(Key key, Permission... anyOf) {
        if (Arrays.stream(anyOf).noneMatch(key::may)) {
            throw RefusalCode.FORBIDDEN.because("the key lacks the permission "
                    + Arrays.stream(anyOf).map(Permission::wire).collect(Collectors.joining(" or ")));
        }
    }

    /** The subject that a call is about: the one it names, or else the one that its key is pinned to, if any. */
    public static @Nullable String subjectOf(Key key, @Nullable String named) {
        checkPin(key, named);
        return named == null ? key.subject() : named;
    }

    public static String requiredSubjectOf(Key key, @Nullable String named) {
        String subject = subjectOf(key, named);
        if (subject == null) {
            throw RefusalCode.INVALID_REQUEST.because("subject is required, as the key is not pinned to one");
        }
        return subject;
    }

    private static void checkPin(Key key, @Nullable String named) {
        if (key.subject() != null && named != null && !named.equals(key.subject())) {
            throw RefusalCode.FORBIDDEN.because("subject: the key is pinned to another subject");
        }
    }
}
