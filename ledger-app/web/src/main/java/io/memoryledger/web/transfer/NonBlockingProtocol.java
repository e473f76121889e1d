package io.memoryledger.web.transfer;

import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.SocketTimeoutException;
import java.nio.channels.SocketChannel;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.catalina.connector.Connector;
import org.apache.catalina.connector.CoyoteAdapter;
import org.apache.coyote.ActionCode;
import org.apache.coyote.Processor;
import org.apache.coyote.Request;
import org.apache.coyote.Response;
import org.apache.coyote.http11.Http11NioProtocol;
import org.apache.coyote.http11.Http11Processor;
import org.apache.tomcat.util.net.AbstractEndpoint.Handler.SocketState;
import org.apache.tomcat.util.net.NioEndpoint;
import org.apache.tomcat.util.net.SocketEvent;
import org.apache.tomcat.util.net.SocketWrapperBase;
import org.jspecify.annotations.Nullable;

/**
 * Tomcat's HTTP/1.1, with bounds on the waits that no servlet sees: for a connection that says nothing, for headers,
 * and for a request that Tomcat answers by itself. Tomcat makes this class by its name.
 */
public final class NonBlockingProtocol extends Http11NioProtocol {
    private static final String SOCKET = NonBlockingProtocol.class.getName();

    /** Tomcat's own replies are short, so they block only if the client has stopped reading. */
    private static final int BLOCKING_WRITE_MILLIS = 10;

    private @Nullable Connector connector;
    private @Nullable Transfers transfers;

    public NonBlockingProtocol() {
        super(new EvictingEndpoint());
    }

    /** Before the connector starts. */
    void attach(Connector own, Transfers shared) {
        connector = own;
        transfers = shared;
    }

    static SocketWrapperBase<?> socketOf(Request request) {
        return (SocketWrapperBase<?>) request.getAttribute(SOCKET);
    }

    /** Closes a connection from any thread, in the way that Tomcat's own timeouts do. */
    static void disconnect(SocketWrapperBase<?> socket) {
        socket.setError(new SocketTimeoutException("the connection gave way to others"));
        socket.processSocket(SocketEvent.ERROR, true);
    }

    @Override
    protected Processor createProcessor() {
        return new HeaderTimingProcessor(new RequestAdapter());
    }

    /** One for each processor, which serves one connection at a time. */
    private final class RequestAdapter extends CoyoteAdapter {
        private @Nullable SocketWrapperBase<?> socket;
        private Transfers.@Nullable Transfer headers;
        private long headersSince;

        RequestAdapter() {
            super(requireNonNull(connector));
        }

        @Override
        public void service(Request request, Response response) throws Exception {
            endHeaders();
            requireNonNull(socket).setWriteTimeout(BLOCKING_WRITE_MILLIS);
            request.setAttribute(SOCKET, socket);
            super.service(request, response);
            if (request.getReadListener() == null && !request.isFinished()) {
                // Tomcat would read the rest of the body on this thread.
                request.action(ActionCode.DISABLE_SWALLOW_INPUT, null);
            }
        }

        void turnTo(SocketWrapperBase<?> next) {
            if (!next.equals(socket)) {
                endHeaders();
                socket = next;
            }
        }

        /** Whether there is still time for the rest of them. Tomcat's own timeout starts again with each byte. */
        boolean awaitHeaders(SocketWrapperBase<?> from) {
            if (headers == null) {
                headersSince = System.nanoTime();
                headers = requireNonNull(transfers).begin(() -> Sender.UNKNOWN, () -> disconnect(from));
                headers.waitForClient();
            }
            return getConnectionTimeout() <= 0
                    || System.nanoTime() - headersSince < TimeUnit.MILLISECONDS.toNanos(getConnectionTimeout());
        }

        void endHeaders() {
            if (headers != null) {
                headers.release();
                headers = null;
            }
        }
    }

    private final class HeaderTimingProcessor extends Http11Processor {
        private final RequestAdapter requests;

        HeaderTimingProcessor(RequestAdapter requests) {
            super(NonBlockingProtocol.this, requests);
            this.requests = requests;
        }

        @Override
        public SocketState process(SocketWrapperBase<?> socket, SocketEvent event) throws IOException {
            requests.turnTo(socket);
            SocketState state = super.process(socket, event);
            if (state == SocketState.CLOSED && isAsync()) {
                endExchange();
            }
            boolean inHeaders = state == SocketState.LONG && !isAsync();
            if (inHeaders && requests.awaitHeaders(socket)) {
                return state;
            }
            requests.endHeaders();
            return inHeaders ? SocketState.CLOSED : state;
        }

        /**
         * After some failures of a connection, Tomcat closes it and tells no listener. The exchange would keep its room,
         * and every stop would wait for it.
         */
        private void endExchange() throws IOException {
            AtomicBoolean completing = new AtomicBoolean();
            action(ActionCode.ASYNC_IS_COMPLETING, completing);
            if (!completing.get()) {
                action(ActionCode.ASYNC_COMPLETE, null);
            }
            // A completion that is only pending takes two steps.
            if (asyncPostProcess() == SocketState.ASYNC_END && isAsync()) {
                asyncPostProcess();
            }
        }
    }

    /** With all its connections taken, Tomcat accepts no more. This closes the one that has been idle the longest. */
    private static final class EvictingEndpoint extends NioEndpoint {
        @Override
        protected boolean setSocketOptions(SocketChannel accepted) {
            if (getMaxConnections() > 0 && getConnectionCount() >= getMaxConnections()) {
                connections.values().stream()
                        .filter(socket -> socket.getCurrentProcessor() == null && socket.getError() == null)
                        .map(NioSocketWrapper.class::cast)
                        .min(comparingLong(socket -> Math.max(socket.getLastRead(), socket.getLastWrite())))
                        .ifPresent(NonBlockingProtocol::disconnect);
            }
            return super.setSocketOptions(accepted);
        }
    }
}
