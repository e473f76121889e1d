package io.memoryledger.projections.actions;

import io.memoryledger.api.model.Decision;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.query.ActionSummary;
import io.memoryledger.api.query.GetAction;
import io.memoryledger.api.query.GetAction.ActionDetail;
import io.memoryledger.api.query.ListActions;
import io.memoryledger.api.query.ListActions.ActionPage;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.state.Action;
import io.memoryledger.core.state.RecordedStep;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.view.Lookup;
import io.memoryledger.core.view.TenantReader;
import io.memoryledger.projections.Answer;
import io.memoryledger.projections.TenantData;
import io.memoryledger.projections.reading.Descriptions;
import io.memoryledger.projections.reading.Page;
import io.memoryledger.projections.reading.ReplyFromEvent;
import io.memoryledger.projections.reading.RowScanner;
import java.time.Instant;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Shows and lists actions. */
public final class ActionViews {
    private record Row(int row, ReplyFromEvent<ActionSummary> summary) {}

    private ActionViews() {}

    public static Answer<ActionPage> list(TenantData tenant, ListActions query) {
        int before = Page.position(query.cursor(), Integer.MAX_VALUE);
        IntStream rows = tenant.read(view -> rows(view.state(), query.session(), before));
        Stream<Row> found = RowScanner.of(tenant, rows, (view, row) -> {
            Action action = new Action(view.state(), row);
            boolean wanted = query.decision() == null || isListedUnder(query.decision(), action, view.now());
            return wanted ? new Row(row, Descriptions.action(action, view.now())) : null;
        });
        Page<Row> page = Page.of(found, query.limit(), Row::row);
        return Answer.withoutText(new ActionPage(
                ReplyFromEvent.resolve(
                        tenant, page.entries().stream().map(Row::summary).toList()),
                page.next()));
    }

    public static Answer<ActionDetail> one(TenantData tenant, GetAction query) {
        ReplyFromEvent<ActionSummary> action =
                tenant.read(view -> Descriptions.action(Lookup.action(view.state(), query.id()), view.now()));
        Map<String, JsonNode> arguments = arguments(tenant, action.sequence());
        ActionDetail detail = new ActionDetail(action.resolve(tenant), arguments);
        return arguments == null || arguments.isEmpty()
                ? Answer.withoutText(detail)
                : Answer.showing(detail, Items.NONE);
    }

    public static int denied(TenantData tenant) {
        return (int) RowScanner.of(
                        tenant,
                        newestFirst(tenant),
                        (view, row) ->
                                isListedUnder(Decision.DENY, new Action(view.state(), row), view.now()) ? row : null)
                .count();
    }

    /** The rows of all actions. */
    public static IntStream newestFirst(TenantReader tenant) {
        return tenant.read(view -> rows(view.state(), null, Integer.MAX_VALUE));
    }

    /** Those of the ask at this sequence, unless they are erased. */
    public static @Nullable Map<String, JsonNode> arguments(TenantData tenant, long sequence) {
        return tenant.contents()
                .find(sequence, Content.OfAction.class)
                .map(Content.OfAction::arguments)
                .orElse(null);
    }

    /** Asking again about an action that has run is denied, which does not make that action a denied one. */
    private static boolean isListedUnder(Decision decision, Action action, Instant now) {
        if (decision == Decision.NEEDS_APPROVAL) {
            return action.awaitsReview(now);
        }
        if (action.outcome().isPresent()) {
            return decision == Decision.ALLOW;
        }
        return decision == (action.rejected() ? Decision.DENY : action.decision());
    }

    private static IntStream rows(TenantState state, @Nullable String session, int before) {
        if (session == null) {
            return RowScanner.down((int) Math.min(state.actions().count(), before - 1));
        }
        return RowScanner.downThrough(
                Lookup.session(state, session)
                        .steps()
                        .filter(step -> step.type() == RecordedStep.Type.ASKED)
                        .mapToInt(step -> step.action().row()),
                before);
    }
}
