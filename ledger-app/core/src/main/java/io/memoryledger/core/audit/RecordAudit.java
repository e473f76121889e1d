package io.memoryledger.core.audit;

import io.memoryledger.api.Call;
import io.memoryledger.api.event.AuditEvent.TextAudited;
import io.memoryledger.api.model.Items;
import io.memoryledger.core.decision.Acceptance;
import io.memoryledger.core.decision.CommandContext;

/**
 * Sent by the server, under the reader's key, before a query's reply shows users' text. No client can send it.
 *
 * @param call the name of the query
 */
public record RecordAudit(String call, Items items) implements Call<Items> {
    public static Acceptance<Items> record(CommandContext context, RecordAudit command) {
        context.append(new TextAudited(command.call(), command.items()));
        return Acceptance.of(command.items());
    }
}
