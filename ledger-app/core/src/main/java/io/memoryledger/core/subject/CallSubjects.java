package io.memoryledger.core.subject;

import io.memoryledger.api.Call;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.Permission;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.Route;
import io.memoryledger.core.content.Contents;
import io.memoryledger.core.content.Hasher;
import io.memoryledger.core.state.Key;
import io.memoryledger.core.state.SubjectFields;
import io.memoryledger.core.state.TenantState;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The subjects that one call names, and the handles by which its rule or projection knows them.
 *
 * @param <C> the call's type
 */
public final class CallSubjects<C extends Call<?>> {
    private static final Set<Permission> OVERSIGHT =
            Set.of(Permission.REVIEW, Permission.RESPOND, Permission.ERASE, Permission.AUDIT);

    private final C withHandles;
    private final Map<String, String> givenByHandle = new LinkedHashMap<>();

    /** The call need not have been validated. {@code actor} is a key's id. */
    public CallSubjects(TenantState state, Contents contents, Hasher hasher, String actor, C call) {
        SubjectIds ids = new SubjectIds(state.subjects(), contents, hasher);
        withHandles = SubjectFields.replace(call, given -> {
            boolean isPseudonym = state.subjects().isPseudonym(given);
            // Otherwise whoever chose a pseudonym as their user name would be served another's memories.
            if (isPseudonym
                    && !oversees(call)
                    && state.key(actor).map(Key::subject).isEmpty()) {
                throw RefusalCode.INVALID_REQUEST.because("subject is a pseudonym; give the subject's own id");
            }
            String handle = isPseudonym ? state.subjects().handleOf(given) : ids.handleOf(given);
            givenByHandle.put(handle, given);
            return handle;
        });
    }

    public C withHandles() {
        return withHandles;
    }

    /** The refusal in the caller's own words. */
    public LedgerException reworded(LedgerException refusal) {
        String detail = refusal.detail();
        for (Map.Entry<String, String> given : givenByHandle.entrySet()) {
            detail = detail.replace("'" + given.getKey() + "'", "'" + given.getValue() + "'");
        }
        return detail.equals(refusal.detail()) ? refusal : refusal.code().because(detail);
    }

    /** The reply, once the command's events are folded. A subject that the caller named is shown as it was named. */
    public <R> R shownIn(R reply, SubjectIds ids) {
        Map<String, String> shown = ids.shown(SubjectFields.in(reply));
        shown.putAll(givenByHandle);
        return SubjectFields.replace(reply, handle -> shown.getOrDefault(handle, handle));
    }

    Map<String, String> givenByHandle() {
        return givenByHandle;
    }

    /** Whether the call is about a subject, rather than one that serves them. */
    static boolean oversees(Call<?> call) {
        Route route = call.getClass().getAnnotation(Route.class);
        return route != null && route.permissions().length > 0 && OVERSIGHT.containsAll(List.of(route.permissions()));
    }
}
