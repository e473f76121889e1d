package io.memoryledger.web.transfer;

import static java.util.Comparator.comparingInt;
import static java.util.Comparator.comparingLong;

import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Shares out the memory of requests and replies that are on their way. Nobody waits for room. When it runs out, the
 * sender who holds the most gives way, so nobody can keep another from an equal share.
 */
final class Transfers {
    /** Up to this size a body is never refused: the number of waiting connections bounds such bodies. */
    static final int SMALL = 64 << 10;

    static final Duration STALLED_AFTER = Duration.ofSeconds(10);

    private final long roomBytes;
    private final int mostWaiting;
    private final LongSupplier nanoTime;

    /** Each sender's connections that wait for their client, oldest first. */
    private final Map<Sender, Set<Transfer>> waiting = new HashMap<>();

    private final Set<Transfer> large = new HashSet<>();
    private int waitingCount;
    private long largeBytes;

    Transfers(long roomBytes, int mostWaiting, LongSupplier nanoTime) {
        this.roomBytes = roomBytes;
        this.mostWaiting = mostWaiting;
        this.nanoTime = nanoTime;
    }

    /**
     * @param sender may be slow, so it is not asked for a small transfer that never waits
     * @param disconnect closes the connection, without blocking
     */
    Transfer begin(Supplier<Sender> sender, Runnable disconnect) {
        return new Transfer(sender, disconnect);
    }

    /** The largest transfer stands outside the room, so that even one that is larger than the room has its turn. */
    private boolean exceeds(long bytes) {
        return largeBytes > bytes
                && largeBytes
                                - large.stream()
                                        .mapToLong(each -> each.counted)
                                        .max()
                                        .orElse(0)
                        > bytes;
    }

    private boolean makeRoomFor(Transfer growing) {
        while (exceeds(roomBytes)) {
            Map<Sender, Long> held = new HashMap<>();
            large.forEach(each -> held.merge(each.sender, each.counted, Long::sum));
            long own = held.getOrDefault(growing.sender, 0L);
            Predicate<Transfer> holdsMore = each -> held.getOrDefault(each.sender, 0L) > own;
            Optional<Transfer> yielding = large.stream()
                    .filter(each -> each.waits && !each.equals(growing))
                    .filter(holdsMore.or(Transfer::isStalled).or(each -> !each.sender.hasKey()))
                    .max(comparingLong((Transfer each) -> held.getOrDefault(each.sender, 0L))
                            .thenComparingLong(each -> growing.lastMoved - each.lastMoved));
            if (yielding.isEmpty()) {
                // What is being handled cannot be taken back, but ends soon. Until then, smaller holders may go over.
                return large.stream().anyMatch(holdsMore) && !exceeds(2 * roomBytes);
            }
            yielding.get().drop();
        }
        return true;
    }

    /** One request's or one reply's part. */
    final class Transfer {
        private final Supplier<Sender> findSender;
        private final Runnable disconnect;
        private Sender sender = Sender.UNKNOWN;
        private volatile long bytes;
        private long counted;
        private boolean waits;
        private boolean dropped;
        private volatile long lastMoved = nanoTime.getAsLong();

        private Transfer(Supplier<Sender> findSender, Runnable disconnect) {
            this.findSender = findSender;
            this.disconnect = disconnect;
        }

        /** Whether there is room for so many more bytes. If there is not, the caller must let all of its bytes go. */
        boolean hold(long more) {
            moved();
            long total = bytes + more;
            bytes = total;
            if (total <= SMALL) {
                return true;
            }
            Sender found = findSender.get();
            synchronized (Transfers.this) {
                if (dropped) {
                    return false;
                }
                sender = found;
                large.add(this);
                count(total);
                if (makeRoomFor(this)) {
                    return true;
                }
                release();
                return false;
            }
        }

        /** The client has sent or taken some bytes. */
        void moved() {
            lastMoved = nanoTime.getAsLong();
        }

        /** From now on the connection may be closed to make room. */
        void waitForClient() {
            Sender found = findSender.get();
            synchronized (Transfers.this) {
                if (waits || dropped) {
                    return;
                }
                sender = found;
                waits = true;
                waiting.computeIfAbsent(sender, none -> new LinkedHashSet<>()).add(this);
                if (++waitingCount > mostWaiting) {
                    Collections.max(waiting.values(), comparingInt(Set::size))
                            .iterator()
                            .next()
                            .drop();
                }
            }
        }

        void stopWaiting() {
            synchronized (Transfers.this) {
                if (waits) {
                    waits = false;
                    waitingCount--;
                    waiting.computeIfPresent(sender, (key, own) -> own.remove(this) && own.isEmpty() ? null : own);
                }
            }
        }

        /** Gives back all that it holds. */
        void release() {
            synchronized (Transfers.this) {
                bytes = 0;
                stopWaiting();
                count(0);
                large.remove(this);
            }
        }

        private void count(long now) {
            largeBytes += now - counted;
            counted = now;
        }

        private boolean isStalled() {
            return nanoTime.getAsLong() - lastMoved > STALLED_AFTER.toNanos();
        }

        private void drop() {
            dropped = true;
            release();
            disconnect.run();
        }
    }
}
