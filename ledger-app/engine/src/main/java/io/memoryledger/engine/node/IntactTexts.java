package io.memoryledger.engine.node;

import io.memoryledger.api.LedgerException;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.content.Contents;
import io.memoryledger.core.content.Hasher;
import io.memoryledger.core.content.MissingContentException;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.view.EventLog;
import io.memoryledger.core.view.LedgerView;
import io.memoryledger.engine.store.AlteredContentException;
import io.memoryledger.projections.TenantData;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** A tenant whose altered and missing texts read as if they had been erased, so that a page can show the rest. */
final class IntactTexts implements TenantData {
    private static final int MOST_LEFT_OUT = 200;

    private final TenantData tenant;
    private final Set<Long> leftOut;

    private IntactTexts(TenantData tenant, Set<Long> leftOut) {
        this.tenant = tenant;
        this.leftOut = leftOut;
    }

    /** Asks again without each bad text that the question meets, and adds that text's sequence to {@code leftOut}. */
    static <T> T ask(TenantData tenant, Set<Long> leftOut, Function<TenantData, T> question) {
        while (true) {
            try {
                return question.apply(leftOut.isEmpty() ? tenant : new IntactTexts(tenant, leftOut));
            } catch (AlteredContentException altered) {
                leaveOut(leftOut, altered.sequence(), altered);
            } catch (MissingContentException missing) {
                leaveOut(leftOut, missing.sequence(), missing);
            }
        }
    }

    private static void leaveOut(Set<Long> leftOut, long sequence, LedgerException refusal) {
        if (leftOut.size() >= MOST_LEFT_OUT || !leftOut.add(sequence)) {
            throw refusal;
        }
    }

    @Override
    public <T> T read(Function<LedgerView, T> question) {
        return tenant.read(view -> question.apply(new LedgerView(view.state(), contents(), view.now())));
    }

    @Override
    public EventLog events() {
        return tenant.events();
    }

    @Override
    public List<byte[]> leaves(long from, int limit) {
        return tenant.leaves(from, limit);
    }

    @Override
    public Map<String, Instant> keyUses() {
        return tenant.keyUses();
    }

    @Override
    public Hasher hasher() {
        return tenant.hasher();
    }

    @Override
    public Contents contents() {
        Contents all = tenant.contents();
        return new Contents() {
            @Override
            public Map<Long, String> readAll(Collection<Long> sequences) {
                return all.readAll(sequences.stream()
                        .filter(sequence -> !leftOut.contains(sequence))
                        .toList());
            }

            @Override
            public Map<Item, Content> of(Collection<? extends Item> items) {
                return all.of(items.stream()
                        .filter(item -> !leftOut.contains(item.sequence()))
                        .toList());
            }

            @Override
            public <T> List<List<T>> inLots(List<T> items, ToLongFunction<T> sequence) {
                return all.inLots(items, sequence);
            }
        };
    }
}
