package io.memoryledger.engine.node;

import io.memoryledger.api.RefusalCode;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The part of the heap for stored text on its way to callers. The web server opens a claim for each request, and closes it once
 * the reply is made. Nothing waits for a share, since a reader may have its tenant locked.
 */
public final class ReplyMemoryBudget {
    /** Claims up to this size are never refused: the number of threads bounds them. */
    private static final int SMALL = 64 << 10;

    private static final ThreadLocal<Claim> CURRENT = new ThreadLocal<>();

    private final long largest;
    private long free;

    /** One claim at a time stands outside the shared part, so that even the largest reply has its turn. */
    private @Nullable Claim outside;

    /** Text is held two or three times over while a reply is made, and requests have shares of their own. */
    public ReplyMemoryBudget(long heapBytes) {
        free = heapBytes / 16;
        largest = heapBytes / 6;
    }

    /** Counts what this thread reads, until it closes the claim. */
    public Claim open() {
        Claim claim = new Claim();
        CURRENT.set(claim);
        return claim;
    }

    /** Empty for the node's own work, which bounds its batches itself. */
    static Optional<Claim> current() {
        return Optional.ofNullable(CURRENT.get());
    }

    /** One request's part. Only its thread uses it. */
    public final class Claim implements AutoCloseable {
        private long kept;
        private long largestRead;
        private long shared;

        private Claim() {}

        /** Before many texts are read together. A search lets each lot go before the next, so only the largest counts. */
        void willRead(long bytes) {
            if (bytes > largest) {
                throw RefusalCode.TOO_LARGE.because("the call reads " + (bytes >> 20)
                        + " MiB of text at once, and this server's heap has room for " + (largest >> 20)
                        + "; give a smaller limit");
            }
            largestRead = Math.max(largestRead, bytes);
            grow();
        }

        /** For text that is in memory already. */
        void keeps(long bytes) {
            kept += bytes;
            grow();
        }

        private void grow() {
            long needed = kept + largestRead;
            if (needed <= SMALL) {
                return;
            }
            synchronized (ReplyMemoryBudget.this) {
                if (equals(outside)) {
                    return;
                }
                if (needed - shared <= free) {
                    share(needed);
                } else if (outside == null) {
                    outside = this;
                    share(0);
                } else {
                    throw RefusalCode.UNAVAILABLE.because(
                            "the server is busy with other large replies; send the call again shortly");
                }
            }
        }

        private void share(long bytes) {
            free += shared - bytes;
            shared = bytes;
        }

        @Override
        public void close() {
            CURRENT.remove();
            if (kept + largestRead > SMALL) {
                synchronized (ReplyMemoryBudget.this) {
                    share(0);
                    outside = equals(outside) ? null : outside;
                }
            }
        }
    }
}
