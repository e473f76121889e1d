package io.memoryledger.core.conversation;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.event.CaptureEvent.WriteRefused;
import io.memoryledger.api.event.Digest;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.source.Tombstones;
import io.memoryledger.core.state.IncidentState;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.TenantState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A copy of something quarantined is not stored. But the conversation has it, and so has seen the original. */
final class QuarantinedCopies {
    private QuarantinedCopies() {}

    /** Says whether the text is such a copy, and if so drafts the sighting and a record of the refusal. */
    static boolean see(CommandContext context, OpenConversation conversation, @Nullable Digest fingerprint) {
        TenantState state = context.state();
        if (fingerprint == null || !state.isQuarantinedText(fingerprint)) {
            return false;
        }
        List<Item> originals =
                state.copies(fingerprint).filter(Item::quarantined).toList();
        if (originals.isEmpty()) {
            // A restore lost the original. With nothing to tie the conversation to, the whole call is refused.
            Tombstones.refuseCopy(state, fingerprint);
        }
        if (conversation.see(originals)) {
            List<String> incidents = state.incidents().stream()
                    .filter(incident -> originals.stream()
                            .anyMatch(original -> incident.quarantined().contains(original.ordinal())))
                    .map(IncidentState::id)
                    .toList();
            context.append(new WriteRefused(RefusalCode.SOURCE_TOMBSTONED, conversation.session(), null, incidents));
        }
        return true;
    }
}
