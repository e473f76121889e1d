package io.memoryledger.api.client;

import java.io.IOException;
import java.net.http.HttpResponse.BodySubscriber;
import java.net.http.HttpTimeoutException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Flow;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * A reply's body, handed to the caller with the headers so that the caller can bound the wait for it. A request's own
 * timeout ends with the headers, and {@code sendAsync}, which could bound both, starts a thread for each request on a
 * machine with two cores or fewer.
 */
final class PendingBody<T> implements BodySubscriber<PendingBody<T>> {
    private final BodySubscriber<T> reader;
    private final CompletableFuture<Flow.Subscription> subscription = new CompletableFuture<>();

    PendingBody(BodySubscriber<T> reader) {
        this.reader = reader;
    }

    /** Waits until {@link System#nanoTime()} reaches the deadline, and drops the connection if it gives up. */
    T await(long deadline) throws IOException, InterruptedException {
        try {
            return reader.getBody().toCompletableFuture().get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException failure ? failure : new IOException(e.getCause());
        } catch (TimeoutException e) {
            cancel();
            throw new HttpTimeoutException("the reply timed out");
        } catch (InterruptedException e) {
            cancel();
            throw e;
        }
    }

    private void cancel() {
        var unused = subscription.thenAccept(Flow.Subscription::cancel);
    }

    @Override
    public CompletionStage<PendingBody<T>> getBody() {
        return CompletableFuture.completedFuture(this);
    }

    @Override
    public void onSubscribe(Flow.Subscription started) {
        reader.onSubscribe(started);
        subscription.complete(started);
    }

    @Override
    public void onNext(List<ByteBuffer> buffers) {
        reader.onNext(buffers);
    }

    @Override
    public void onError(Throwable failure) {
        reader.onError(failure);
    }

    @Override
    public void onComplete() {
        reader.onComplete();
    }
}
