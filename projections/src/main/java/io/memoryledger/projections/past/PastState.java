package io.memoryledger.projections.past;

import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.view.LedgerView;
import io.memoryledger.core.view.TenantReader;
import io.memoryledger.projections.TenantData;
import java.lang.ref.SoftReference;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Replays events into a state of their own, without the read lock. Items keep their ordinals, so their text is read
 * through the present tenant, where what was erased since is gone.
 */
public final class PastState {
    /** Each replay can take as much memory as its tenant does. */
    private static final Semaphore REPLAYS = new Semaphore(2, true);

    private static final Duration LONGEST_WAIT = Duration.ofSeconds(5);

    /** The last event's bytes hash all those before it, so they identify a state among all tenants and logs. */
    private record Replayed(ByteBuffer lastLeaf, TenantState state) {}

    /** Kept so that paging through one moment replays it once. */
    private static volatile SoftReference<Replayed> latest = new SoftReference<>(null);

    private PastState() {}

    /** The tenant itself if {@code asOf} is absent. */
    public static TenantReader asOf(TenantData tenant, @Nullable String asOf) {
        return asOf == null ? tenant : at(tenant, PointInHistory.parse(tenant, "asOf", asOf));
    }

    public static TenantReader at(TenantData tenant, PointInHistory moment) {
        LedgerView then = new LedgerView(stateAfter(tenant, moment.size()), tenant.contents(), moment.time());
        return new TenantReader() {
            @Override
            public <T> T read(Function<LedgerView, T> question) {
                return question.apply(then);
            }
        };
    }

    /** Shows the state just after each of these events, which must be in rising order, in one replay. */
    public static void afterEach(TenantData tenant, List<Long> sequences, Consumer<TenantState> look) {
        replaying(() -> {
            TenantState state = new TenantState();
            for (long sequence : sequences) {
                tenant.events().between(state.size(), sequence + 1).forEachOrdered(state::evolve);
                look.accept(state);
            }
            return state;
        });
    }

    /** Runs work that replays the log, if there is room for it. */
    static <T> T replaying(Supplier<T> work) {
        try {
            if (!REPLAYS.tryAcquire(LONGEST_WAIT.toSeconds(), TimeUnit.SECONDS)) {
                throw RefusalCode.RATE_LIMITED.because("other replays of the past are running; try again shortly");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new LedgerException(RefusalCode.UNAVAILABLE, "interrupted while waiting to replay", e);
        }
        try {
            return work.get();
        } finally {
            REPLAYS.release();
        }
    }

    static TenantState replay(TenantData tenant, long size) {
        TenantState state = new TenantState();
        tenant.events().between(0, size).forEachOrdered(state::evolve);
        return state;
    }

    private static TenantState stateAfter(TenantData tenant, long size) {
        if (size == 0) {
            return new TenantState();
        }
        ByteBuffer lastLeaf = ByteBuffer.wrap(tenant.leaves(size - 1, 1).get(0));
        Replayed known = latest.get();
        if (known != null && known.lastLeaf().equals(lastLeaf)) {
            return known.state();
        }
        TenantState state = replaying(() -> replay(tenant, size));
        latest = new SoftReference<>(new Replayed(lastLeaf, state));
        return state;
    }
}
