package io.memoryledger.web.transfer;

import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.web.request.Chunks;
import io.memoryledger.web.request.ReceivedBody;
import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletInputStream;
import java.io.IOException;
import java.time.Duration;
import org.apache.catalina.connector.Request;
import org.apache.coyote.ActionCode;
import org.apache.coyote.ContinueResponseTiming;
import org.jspecify.annotations.Nullable;

/**
 * Collects a request's body as its bytes arrive. The rest of a refused body is read and dropped, since a client that is
 * still sending would not hear its refusal otherwise.
 */
final class BodyReceiver implements ReadListener {
    private static final Duration LONGEST_UPLOAD = Duration.ofMinutes(2);
    private static final long MOST_DROPPED_BYTES = 128 << 20;
    private static final int BUFFER = 8 << 10;

    private final Request request;
    private final ServletInputStream input;
    private final Transfers.Transfer transfer;
    private final BodyLimit limit;
    private final Exchange exchange;
    private final long since = System.nanoTime();

    /** Null once the servlets have had their turn. */
    private @Nullable Chunks kept = new Chunks();

    private long droppedBytes;
    private boolean ended;

    BodyReceiver(Request request, Transfers.Transfer transfer, BodyLimit limit, Exchange exchange) throws IOException {
        this.request = request;
        this.input = request.getInputStream();
        this.transfer = transfer;
        this.limit = limit;
        this.exchange = exchange;
    }

    void start() throws IOException {
        if (request.getCoyoteRequest().isFinished()) {
            onAllDataRead();
            return;
        }
        try {
            limit.check(request.getContentLengthLong());
            request.getResponse().sendAcknowledgement(ContinueResponseTiming.ALWAYS);
        } catch (LedgerException refusal) {
            refuse(refusal);
            if (request.getCoyoteRequest().hasExpectation()) {
                // The client asked first, and is not going to send it.
                giveUp();
            }
        }
        if (kept != null && cameWithTheHeaders()) {
            // This saves most calls a listener, a turn on another thread, and a look at whose share they count against.
            byte[] whole = input.readNBytes(request.getContentLength());
            take(whole, whole.length);
            onAllDataRead();
            return;
        }
        // Also after giving up, for Tomcat to leave the connection to this exchange until the reply has left.
        input.setReadListener(this);
        if (!ended) {
            transfer.waitForClient();
        }
    }

    /** Whether all of a small body is in Tomcat's buffer, so that reading it cannot block. */
    private boolean cameWithTheHeaders() {
        long length = request.getContentLengthLong();
        request.getCoyoteRequest().action(ActionCode.AVAILABLE, false);
        return length > 0
                && length
                        <= Math.min(Transfers.SMALL, request.getCoyoteRequest().getAvailable());
    }

    @Override
    public void onDataAvailable() throws IOException {
        byte[] buffer = new byte[BUFFER];
        while (!ended && !input.isFinished() && input.isReady()) {
            int count;
            try {
                count = input.read(buffer);
            } catch (IOException e) {
                refuse(new LedgerException(
                        RefusalCode.INVALID_REQUEST, "the body broke off, or its chunks are malformed", e));
                giveUp();
                return;
            }
            if (count > 0) {
                take(buffer, count);
            }
            if (System.nanoTime() - since > LONGEST_UPLOAD.toNanos() || droppedBytes > MOST_DROPPED_BYTES) {
                refuse(RefusalCode.INVALID_REQUEST.because("the body took too long to arrive"));
                giveUp();
            }
        }
    }

    private void take(byte[] buffer, int count) throws IOException {
        if (kept == null) {
            droppedBytes += count;
            return;
        }
        try {
            limit.check(kept.size() + count);
            if (!transfer.hold(count)) {
                throw RefusalCode.RATE_LIMITED.because(
                        "too many large requests and replies are on their way; send it again shortly");
            }
            kept.write(buffer, 0, count);
        } catch (LedgerException refusal) {
            refuse(refusal);
            transfer.waitForClient();
        }
    }

    @Override
    public void onAllDataRead() throws IOException {
        Chunks whole = kept;
        if (whole != null) {
            handOver(ReceivedBody.of(whole));
        }
        end();
    }

    @Override
    public void onError(Throwable failure) {
        exchange.abort();
    }

    private void refuse(LedgerException refusal) throws IOException {
        if (kept != null) {
            handOver(ReceivedBody.refused(refusal));
        }
    }

    private void handOver(ReceivedBody body) throws IOException {
        kept = null;
        transfer.stopWaiting();
        exchange.handle(body);
    }

    /** The connection is closed after the reply. */
    private void giveUp() {
        request.getCoyoteRequest().action(ActionCode.DISABLE_SWALLOW_INPUT, null);
        end();
    }

    private void end() {
        if (!ended) {
            ended = true;
            transfer.release();
            exchange.endDirection();
        }
    }
}
