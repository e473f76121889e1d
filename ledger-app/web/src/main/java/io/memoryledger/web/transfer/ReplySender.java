package io.memoryledger.web.transfer;

import io.memoryledger.web.request.Chunks;
import jakarta.servlet.WriteListener;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.catalina.connector.Response;
import org.apache.coyote.ActionCode;

/**
 * Sends a reply as fast as its client takes it. It writes beneath the servlet's stream, which blocks to close itself
 * after the last byte of a reply whose length is known.
 */
final class ReplySender implements WriteListener {
    private final org.apache.coyote.Response connection;
    private final Chunks bytes;
    private final Transfers.Transfer transfer;
    private final Exchange exchange;
    private boolean ended;

    ReplySender(Response response, Chunks bytes, Transfers.Transfer transfer, Exchange exchange) {
        this.connection = response.getCoyoteResponse();
        this.bytes = bytes;
        this.transfer = transfer;
        this.exchange = exchange;
    }

    void start() throws IOException {
        // The reply to a HEAD may name a length that it does not have.
        if (!connection.isCommitted() && connection.getContentLengthLong() < 0 && !exchange.isReplyOpen()) {
            connection.setContentLength(bytes.size());
        }
        connection.setWriteListener(this);
        // Tomcat would call back later, and not at all once the request's side of the connection has failed.
        connection.onWritePossible();
    }

    @Override
    public void onWritePossible() throws IOException {
        if (exchange.awaitsStatus()) {
            return;
        }
        transfer.moved();
        while (!ended && connection.isReady()) {
            ByteBuffer next = bytes.takeFirst();
            if (next != null || !connection.isCommitted()) {
                if (next != null) {
                    connection.doWrite(next);
                }
                // Tomcat is not ready again while it has bytes to send, and sends none until it is told to.
                connection.action(ActionCode.CLIENT_FLUSH, null);
            } else if (exchange.isReplyOpen()) {
                transfer.release();
                return;
            } else {
                ended = true;
                transfer.release();
                exchange.endDirection();
            }
        }
        if (!ended) {
            transfer.waitForClient();
        }
    }

    @Override
    public void onError(Throwable failure) {
        exchange.abort();
    }
}
