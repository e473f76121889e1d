package io.memoryledger.web.transfer;

import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.locks.Lock;
import org.jspecify.annotations.Nullable;

/**
 * A reply that goes on after its servlet has returned, such as a stream of events. The servlet sets the status and the
 * headers. Then any thread may write, and none waits for the client. Whoever opens one must end it or break it off.
 */
public final class OpenReply {
    private final Exchange exchange;
    private final HeldReply held;
    private final Lock connection;
    private @Nullable ReplySender sender;
    private boolean begun;
    private boolean ended;
    private boolean gone;

    OpenReply(Exchange exchange, HeldReply held, Lock connection, boolean begun) {
        this.begun = begun;
        this.exchange = exchange;
        this.held = held;
        this.connection = connection;
    }

    /** Keeps the request's reply open. Only its servlet may call this. */
    public static OpenReply to(HttpServletRequest request) {
        return ((Exchange) request.getAttribute(Exchange.ATTRIBUTE)).keepOpen(true);
    }

    /** The same for a reply whose status is not known yet. Nothing leaves until {@link #begin}. */
    public static OpenReply later(HttpServletRequest request) {
        return ((Exchange) request.getAttribute(Exchange.ATTRIBUTE)).keepOpen(false);
    }

    /** Sends the status, the headers and the first bytes of a reply that was opened with {@link #later}. */
    public boolean begin(int status, Map<String, String> headers, byte[] bytes) {
        return step(() -> {
            held.setStatus(status);
            headers.forEach(held::setHeader);
            hold(bytes);
            begun = true;
        });
    }

    /** False once the client has left, or has fallen so far behind that it was disconnected. */
    public boolean write(byte[] bytes) {
        return step(() -> hold(bytes));
    }

    private void hold(byte[] bytes) throws IOException {
        held.getOutputStream().write(bytes);
        if (!held.finish()) {
            throw new IOException("there is no room for what the client has not read");
        }
    }

    /** Ends the reply once all that was written has left. */
    public void end() {
        step(() -> ended = true);
    }

    /** Closes the connection, so that the reply cannot pass for a whole one. */
    public void breakOff() {
        step(exchange::abort);
    }

    private interface Change {
        void make() throws IOException;
    }

    private boolean step(Change change) {
        connection.lock();
        try {
            if (gone || ended) {
                return false;
            }
            change.make();
            if (sender != null && !gone) {
                sender.onWritePossible();
            }
            return !gone;
        } catch (IOException e) {
            exchange.abort();
            return false;
        } finally {
            connection.unlock();
        }
    }

    boolean hasBegun() {
        return begun;
    }

    boolean hasEnded() {
        return ended;
    }

    void sendWith(ReplySender started) {
        sender = started;
    }

    /** Tomcat is about to use the request's objects for another. */
    void detach() {
        connection.lock();
        try {
            gone = true;
        } finally {
            connection.unlock();
        }
    }
}
