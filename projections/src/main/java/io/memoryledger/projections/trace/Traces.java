package io.memoryledger.projections.trace;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.query.Trace;
import io.memoryledger.api.query.Trace.Traced;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.state.Action;
import io.memoryledger.core.state.Source;
import io.memoryledger.core.view.ItemLists;
import io.memoryledger.core.view.Lookup;
import io.memoryledger.projections.Answer;
import io.memoryledger.projections.TenantData;
import io.memoryledger.projections.actions.ActionViews;
import io.memoryledger.projections.reading.Descriptions;
import io.memoryledger.projections.reading.ExactlyOne;
import io.memoryledger.projections.reading.ItemTexts;
import io.memoryledger.projections.reading.RowScanner;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Finds where a trace starts, and what it looks for. */
public final class Traces {
    public static final int DEFAULT_CANDIDATES = 10;

    private Traces() {}

    public static Answer<Traced> of(TenantData tenant, Trace query) {
        ExactlyOne.require(
                "action, memory, session and text", query.action(), query.memory(), query.session(), query.text());
        return start(tenant, query).best(requireNonNullElse(query.limit(), DEFAULT_CANDIDATES), query.cursor());
    }

    private static OriginRanking start(TenantData tenant, Trace query) {
        if (query.action() != null) {
            return fromAction(tenant, query.action());
        }
        if (query.memory() != null) {
            return fromMemory(tenant, query.memory());
        }
        if (query.text() != null) {
            return fromText(tenant, query.text());
        }
        String session = requireNonNull(query.session());
        Ancestry ancestry = tenant.read(view -> Ancestry.behind(Lookup.session(view.state(), session), null));
        return new OriginRanking(tenant, ancestry, TracedValues.none(), "", "");
    }

    private static OriginRanking fromAction(TenantData tenant, String id) {
        record Asked(Ancestry ancestry, String name, long sequence) {}
        Asked asked = tenant.read(view -> {
            Action action = Lookup.action(view.state(), id);
            return new Asked(
                    Ancestry.behind(action.session(), action),
                    action.name(),
                    Descriptions.lastAsk(action).sequence());
        });
        Map<String, JsonNode> arguments = requireNonNullElse(ActionViews.arguments(tenant, asked.sequence()), Map.of());
        String wording = asked.name().replace('_', ' ') + " " + ItemTexts.searchable(new Content.OfAction(arguments));
        return new OriginRanking(
                tenant, asked.ancestry(), TracedValues.ofArguments(arguments), "an argument of the action", wording);
    }

    private static OriginRanking fromMemory(TenantData tenant, String id) {
        int ordinal = tenant.read(view -> Lookup.memory(view.state(), id).ordinal());
        Ancestry ancestry =
                tenant.read(view -> Ancestry.behind(Stream.of(view.state().item(ordinal))));
        String text = ItemTexts.of(tenant, IntStream.of(ordinal)).text(ordinal);
        return new OriginRanking(tenant, ancestry, TracedValues.none(), "", requireNonNullElse(text, ""));
    }

    /** Reads all of the tenant's text. The newest carriers go first, so that paths show how far it has travelled. */
    private static OriginRanking fromText(TenantData tenant, String text) {
        TracedValues tracedValues = TracedValues.ofText(text);
        IntList carriers = new IntArrayList();
        ItemTexts.forEach(
                tenant, RowScanner.down(tenant.read(view -> view.state().itemCount())), (content, ordinal) -> {
                    if (!tracedValues.in(ItemTexts.searchable(content)).isEmpty()) {
                        carriers.add(ordinal);
                    }
                });
        IntSet named = tenant.read(
                view -> ItemLists.ordinals(view.state().source(text).stream().flatMap(Source::newestFirst)));
        Ancestry ancestry = tenant.read(view -> Ancestry.behind(
                IntStream.concat(carriers.intStream(), named.intStream()).mapToObj(view.state()::item)));
        return new OriginRanking(tenant, ancestry, tracedValues, "the traced text", text).preferring(named);
    }
}
