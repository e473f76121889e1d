package io.memoryledger.engine.node;

import io.memoryledger.api.Call;
import io.memoryledger.api.Limit;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.OpenContext;
import io.memoryledger.api.command.ReadMemories;
import io.memoryledger.api.command.ReadSource;
import io.memoryledger.api.command.Recall;
import io.memoryledger.api.command.Search;
import io.memoryledger.core.decision.Result;
import io.memoryledger.core.decision.Submission;
import io.memoryledger.core.input.Limits;
import io.memoryledger.engine.support.Failures;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.springframework.util.function.SingletonSupplier;

/** One tenant's bounded queue of commands. Those that arrive during a commit, on any node, share the next one. */
final class CommandQueue {
    private static final int BATCH_COMMANDS = 256;
    private static final int BATCH_BYTES = 4 << 20;
    private static final int BATCH_REPLY_BYTES = 16 << 20;
    private static final int TIMEOUT_SECONDS = 120;

    private final CommitThreads threads;
    private final NodeTuning tuning;
    private final Limits limits;
    private final Commit commit;
    private final Deque<Waiting> queue = new ArrayDeque<>();
    private long bytes;
    private boolean scheduled;

    /** Takes its batch as late as it can, and gives one result for each submission. The batch stays as first taken. */
    interface Commit {
        List<Result<?>> of(Supplier<List<Submission<?>>> batch);
    }

    private record Waiting(Submission<?> submission, long bytes, CompletableFuture<Result<?>> result) {}

    CommandQueue(CommitThreads threads, NodeTuning tuning, Limits limits, Commit commit) {
        this.threads = threads;
        this.tuning = tuning;
        this.limits = limits;
        this.commit = commit;
    }

    /** Waits until the command is durable or refused. */
    @SuppressWarnings("unchecked") // Results come back in the order of their submissions.
    <R> Result<R> submit(Submission<R> submission) {
        Waiting waiting = new Waiting(submission, JsonSize.of(submission.command()), new CompletableFuture<>());
        enqueue(waiting);
        try {
            Result<?> result = waiting.result().get(TIMEOUT_SECONDS, TimeUnit.SECONDS);
            if (result instanceof Result.Accepted<?> accepted && mostTextFor(submission.command()) > 0) {
                ReplyMemoryBudget.current().ifPresent(claim -> claim.keeps(JsonSize.of(accepted.reply())));
            }
            return (Result<R>) result;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw RefusalCode.UNAVAILABLE.because("the call was interrupted, and may yet take effect");
        } catch (TimeoutException e) {
            throw RefusalCode.UNAVAILABLE.because(
                    "the call got no answer in " + TIMEOUT_SECONDS + " seconds, and may yet take effect");
        } catch (ExecutionException e) {
            throw Failures.unavailable(e);
        }
    }

    private synchronized void enqueue(Waiting waiting) {
        // An empty queue always takes one, so neither a large command nor a quiet tenant is shut out.
        if (!queue.isEmpty()) {
            if (queue.size() >= tuning.queuedCommands() || bytes + waiting.bytes() > tuning.queuedBytes()) {
                throw RefusalCode.RATE_LIMITED.because(
                        "too many of this tenant's commands are waiting; send it again shortly");
            }
            if (threads.waitingBytes() + waiting.bytes() > 2 * tuning.queuedBytes()) {
                throw RefusalCode.UNAVAILABLE.because(
                        "the server is overloaded, and did nothing; send it again shortly");
            }
        }
        queue.add(waiting);
        bytes += waiting.bytes();
        threads.count(1, waiting.bytes());
        if (!scheduled) {
            scheduleNextBatch();
        }
    }

    private void commitNextBatch() {
        Supplier<List<Waiting>> batch = SingletonSupplier.of(this::nextBatch);
        try {
            List<Result<?>> results = commit.of(() ->
                    batch.get().stream().<Submission<?>>map(Waiting::submission).toList());
            for (int i = 0; i < batch.get().size(); i++) {
                batch.get().get(i).result().complete(results.get(i));
            }
        } catch (RuntimeException | Error e) {
            batch.get().forEach(waiting -> waiting.result().completeExceptionally(e));
        } finally {
            scheduleNextBatch();
        }
    }

    private synchronized void scheduleNextBatch() {
        scheduled = !queue.isEmpty() && threads.schedule(this::commitNextBatch);
        while (!scheduled && !queue.isEmpty()) {
            Result<?> stopping = new Result.Refused<>(RefusalCode.UNAVAILABLE.because("the server is stopping"));
            nextBatch().forEach(waiting -> waiting.result().complete(stopping));
        }
    }

    private synchronized List<Waiting> nextBatch() {
        List<Waiting> batch = new ArrayList<>();
        long taken = 0;
        long replies = 0;
        while (!queue.isEmpty()
                && batch.size() < BATCH_COMMANDS
                && taken < BATCH_BYTES
                && replies < BATCH_REPLY_BYTES) {
            Waiting next = queue.remove();
            batch.add(next);
            taken += next.bytes();
            replies += mostTextFor(next.submission().command());
        }
        bytes -= taken;
        threads.count(-batch.size(), -taken);
        return batch;
    }

    /** The stored text that a small command can ask for. A batch holds all of its replies until the commit. */
    private long mostTextFor(Call<?> command) {
        if (command instanceof Recall recall) {
            return (long) recall.limitOrDefault() * limits.of(Limit.MEMORY_BYTES);
        }
        if (command instanceof OpenContext open) {
            return mostTextFor(
                    new Search(null, null, null, open.limit(), null, List.of(), Map.of(), null, null, List.of()));
        }
        if (command instanceof ReadMemories read) {
            return (long) read.memories().size() * limits.of(Limit.MEMORY_BYTES);
        }
        if (command instanceof Search search) {
            return (long) search.limitOrDefault() * limits.of(Limit.MEMORY_BYTES);
        }
        return command instanceof ReadSource ? limits.of(Limit.SOURCE_BYTES) : 0;
    }
}
