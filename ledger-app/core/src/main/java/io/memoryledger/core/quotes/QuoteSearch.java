package io.memoryledger.core.quotes;

import io.memoryledger.api.Json;
import io.memoryledger.api.model.Remark;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.content.Contents;
import io.memoryledger.core.content.TextComparison;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.view.LedgerView;
import io.memoryledger.core.view.TenantReader;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * One erasure's search for the remarks that quote what it destroys. It goes through the log before the command is
 * queued, so that the rule is left with only what was appended meanwhile.
 */
public final class QuoteSearch {
    private static final int EVENTS_PER_READ = 10_000;

    private final PhraseSet phrases = new PhraseSet();
    private final IntSet covered = new IntOpenHashSet();
    private final List<Long> found = new ArrayList<>();
    private long searched;

    /** The next stretch of the log is searched for this id too. */
    public void addId(String id) {
        phrases.addValue(id);
    }

    /** Searches the log as it is now. The tenant is held only to list what there is to read. */
    public void searchAhead(TenantReader tenant, IntSet items) {
        record Start(Contents contents, List<ItemText> texts, long size) {}
        Start start = tenant.read(view -> new Start(
                view.contents(), uncovered(view.state(), items), view.state().size()));
        addTexts(start.contents(), start.texts());
        for (long from = 0; from < start.size() && !phrases.isEmpty(); from += EVENTS_PER_READ) {
            long first = from;
            found.addAll(quoting(start.contents(), tenant.read(view -> view.state()
                    .remarks()
                    .between(first, Math.min(start.size(), first + EVENTS_PER_READ)))));
        }
        searched = start.size();
    }

    /** The sequences of all the remarks that quote. An item that came after the search can be quoted only by what came after it too. */
    public List<Long> finish(LedgerView view, IntSet items) {
        addTexts(view.contents(), uncovered(view.state(), items));
        List<Long> all = new ArrayList<>(found);
        all.addAll(quoting(
                view.contents(),
                view.state().remarks().between(searched, view.state().size())));
        return all;
    }

    /** The text without its quotes. */
    public String masked(String text) {
        return phrases.masked(text);
    }

    private record ItemText(int ordinal, long sequence, boolean memory) {}

    private List<ItemText> uncovered(TenantState state, IntSet items) {
        return items.intStream()
                .filter(ordinal -> !covered.contains(ordinal))
                .mapToObj(state::item)
                .map(item -> new ItemText(item.ordinal(), item.sequence(), item instanceof StoredMemory))
                .toList();
    }

    private void addTexts(Contents contents, List<ItemText> items) {
        contents.forEach(items, ItemText::sequence, (item, json) -> {
            if (item.memory()) {
                Content.OfMemory memory = Json.STRICT.readValue(json, Content.OfMemory.class);
                phrases.addText(memory.text());
                Stream.ofNullable(memory.value()).flatMap(QuoteSearch::valuesOf).forEach(phrases::addValue);
            } else {
                Content.OfSource source = Json.STRICT.readValue(json, Content.OfSource.class);
                phrases.addText(source.text());
                source.fields().values().stream().flatMap(QuoteSearch::valuesOf).forEach(phrases::addValue);
            }
            covered.add(item.ordinal());
        });
    }

    private List<Long> quoting(Contents contents, List<Remark> remarks) {
        List<Long> quoting = new ArrayList<>();
        contents.forEach(remarks, Remark::sequence, (remark, json) -> {
            // The names in arguments are the caller's words too.
            Stream<String> texts = remark.type() == Remark.Type.ARGUMENTS
                    ? TextComparison.wordsOf(Json.STRICT.readValue(json, Content.OfAction.class))
                    : valuesOf(Json.STRICT.readTree(json));
            if (texts.anyMatch(phrases::quotedIn)) {
                quoting.add(remark.sequence());
            }
        });
        return quoting;
    }

    private static Stream<String> valuesOf(JsonNode node) {
        if (node.isContainer()) {
            return node.valueStream().flatMap(QuoteSearch::valuesOf);
        }
        return node.isString() || node.isNumber() ? Stream.of(TextComparison.plain(node)) : Stream.empty();
    }
}
