package io.memoryledger.core.subject;

import io.memoryledger.api.command.Erase;
import io.memoryledger.api.event.AuditEvent.SubjectLinked;
import io.memoryledger.api.event.AuditEvent.SubjectNamed;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.state.SubjectFields;
import io.memoryledger.core.state.Subjects;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Puts pseudonyms into the events that a rule drafted, after the events that introduce them. */
public final class PseudonymEvents {
    private PseudonymEvents() {}

    public static void apply(CommandContext context, CallSubjects<?> call) {
        if (context.drafts().isEmpty()) {
            return;
        }
        Subjects subjects = context.state().subjects();
        SubjectIds ids = new SubjectIds(subjects, context.contents(), context.hasher());
        List<CommandContext.Draft> drafts = context.takeDrafts();
        Set<String> mentioned = new LinkedHashSet<>(call.givenByHandle().keySet());
        drafts.forEach(draft -> mentioned.addAll(SubjectFields.in(draft.event())));
        for (String handle : mentioned) {
            String pseudonym = ids.pseudonymOf(handle);
            if (ids.isInClear(handle) && !subjects.knows(pseudonym)) {
                context.append(new SubjectLinked(pseudonym, Subjects.hashOf(handle)));
            }
            String given = call.givenByHandle().get(handle);
            if (given != null && !given.equals(pseudonym) && mayName(handle, call, subjects) && !ids.hasId(handle)) {
                context.append(
                        new Content.OfText(given), commitment -> new SubjectNamed(pseudonym, pseudonym, commitment));
            }
        }
        drafts.forEach(draft -> context.append(
                new CommandContext.Draft(SubjectFields.replace(draft.event(), ids::pseudonymOf), draft.content())));
    }

    /** Only serving an erased subject again stores their id again. */
    private static boolean mayName(String handle, CallSubjects<?> call, Subjects subjects) {
        return !(call.withHandles() instanceof Erase)
                && !(subjects.erased(handle) && CallSubjects.oversees(call.withHandles()));
    }
}
