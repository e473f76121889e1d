package io.memoryledger.engine.index;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;

/** The memories that an endpoint would not embed. It may have been mistaken, so they are offered again, ever more rarely. */
final class RefusedTexts {
    private static final int MOST = 10_000;
    private static final int MOST_PAUSES = 1 << 10;

    /** @param pauses how many times the usual pause it waits */
    private record Refusal(long sequence, long at, int pauses) {}

    private final Map<String, Refusal> refusals = new LinkedHashMap<>();

    /** A batch at most, as ids with their sequences. Each then waits twice as long as before. */
    synchronized Map<String, Long> takeDue(Duration pause) {
        Map<String, Long> due = new LinkedHashMap<>();
        long now = System.nanoTime();
        refusals.replaceAll((id, refusal) -> {
            if (due.size() == EmbeddingBacklog.BATCH || now - refusal.at() < pause.toNanos() * refusal.pauses()) {
                return refusal;
            }
            due.put(id, refusal.sequence());
            return new Refusal(refusal.sequence(), now, Math.min(MOST_PAUSES, 2 * refusal.pauses()));
        });
        return due;
    }

    synchronized void note(String id, long sequence, boolean refused) {
        if (!refused) {
            refusals.remove(id);
        } else if (refusals.size() < MOST) {
            refusals.putIfAbsent(id, new Refusal(sequence, System.nanoTime(), 1));
        }
    }
}
