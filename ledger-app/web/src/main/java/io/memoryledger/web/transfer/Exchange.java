package io.memoryledger.web.transfer;

import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.core.input.Limits;
import io.memoryledger.web.request.Problem;
import io.memoryledger.web.request.ReceivedBody;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.AsyncEvent;
import jakarta.servlet.AsyncListener;
import jakarta.servlet.RequestDispatcher;
import jakarta.servlet.ServletException;
import java.io.IOException;
import java.util.function.Supplier;
import org.apache.catalina.Valve;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.coyote.ActionCode;
import org.apache.tomcat.util.net.SocketWrapperBase;
import org.jspecify.annotations.Nullable;
import org.springframework.util.function.SingletonSupplier;

/**
 * One request and its reply. The body arrives whole, the servlets make the whole reply, and then the reply leaves. Only
 * the middle step has a thread. Tomcat calls back under the connection's lock, so no two steps overlap.
 */
final class Exchange implements AsyncListener {
    static final String ATTRIBUTE = Exchange.class.getName();

    private final Request request;
    private final Response response;
    private final Valve servlets;
    private final SocketWrapperBase<?> socket;
    private final Supplier<Sender> sender;
    private final Transfers.Transfer incoming;
    private final Transfers.Transfer outgoing;
    private final AsyncContext async;
    private int directionsOpen = 2;
    private @Nullable OpenReply open;

    Exchange(Request request, Valve servlets, Transfers transfers, Supplier<Sender> findSender) {
        this.request = request;
        this.servlets = servlets;
        response = request.getResponse();
        socket = NonBlockingProtocol.socketOf(request.getCoyoteRequest());
        sender = SingletonSupplier.of(findSender);
        incoming = transfers.begin(sender, () -> NonBlockingProtocol.disconnect(socket));
        outgoing = transfers.begin(sender, () -> NonBlockingProtocol.disconnect(socket));
        async = request.startAsync();
    }

    void start(Limits limits) throws IOException {
        // The connection's own timeouts end a client that has gone silent.
        async.setTimeout(0);
        async.addListener(this);
        socket.setWriteTimeout(socket.getReadTimeout());
        new BodyReceiver(request, incoming, new BodyLimit(request, limits, sender), this).start();
    }

    /** Runs the servlets. With a body that was refused they run too, so that a wrong key is still named first. */
    void handle(ReceivedBody body) throws IOException {
        HeldReply reply = new HeldReply(response.getResponse(), outgoing);
        request.setAttribute(HeldReply.ATTRIBUTE, reply);
        request.setAttribute(ATTRIBUTE, this);
        response.setResponse(reply);
        request.setRequest(new ReceivedRequest(request.getRequest()));
        try {
            body.attachTo(request);
            Forms.read(request, body);
            servlets.invoke(request, response);
        } catch (LedgerException refusal) {
            detachOpenReply();
            Problem.of(refusal).send(request, reply);
        } catch (ServletException e) {
            throw new IOException("Tomcat reports a servlet's failure on the request", e);
        } finally {
            body.detachFrom(request);
            incoming.release();
        }
        if (response.isCommitted() && response.isError()) {
            // A streamed reply broke off. To end it in good order would make it pass for a whole one.
            abort();
            async.complete();
            return;
        }
        if (response.isErrorReportRequired()) {
            Throwable failure = (Throwable) request.getAttribute(RequestDispatcher.ERROR_EXCEPTION);
            request.removeAttribute(RequestDispatcher.ERROR_EXCEPTION);
            response.setErrorReported();
            replace(reply, Problem.ofStatus(response.getStatus(), failure));
        } else if (!reply.finish()) {
            response.reset();
            replace(
                    reply,
                    Problem.of(RefusalCode.UNAVAILABLE.because(
                            "the server is busy with other large replies; send the call again shortly")));
        }
        ReplySender replySender = new ReplySender(response, reply.bytes(), outgoing, this);
        if (open != null) {
            open.sendWith(replySender);
        }
        replySender.start();
    }

    OpenReply keepOpen(boolean begun) {
        open = new OpenReply(this, (HeldReply) request.getAttribute(HeldReply.ATTRIBUTE), socket.getLock(), begun);
        return open;
    }

    /** Whether more of the reply is still to be written. */
    boolean isReplyOpen() {
        return open != null && !open.hasEnded();
    }

    /** Whether even the status is still to come. */
    boolean awaitsStatus() {
        return open != null && !open.hasBegun();
    }

    private void detachOpenReply() {
        if (open != null) {
            open.detach();
            open = null;
        }
    }

    private void replace(HeldReply reply, Problem problem) throws IOException {
        detachOpenReply();
        // After sendError, Tomcat would ignore the status and the headers.
        response.setAppCommitted(false);
        response.setSuspended(false);
        response.setContentLength(-1);
        problem.send(request, reply);
    }

    /** Is called once when no more of the body will be read, and once when the reply has left. */
    void endDirection() {
        if (--directionsOpen == 0) {
            async.complete();
        }
    }

    void abort() {
        release();
        response.getCoyoteResponse().action(ActionCode.CLOSE_NOW, null);
    }

    private void release() {
        detachOpenReply();
        incoming.release();
        outgoing.release();
    }

    @Override
    public void onComplete(AsyncEvent event) {
        release();
    }

    @Override
    public void onError(AsyncEvent event) {
        abort();
        async.complete();
    }

    @Override
    public void onTimeout(AsyncEvent event) {
        onError(event);
    }

    @Override
    public void onStartAsync(AsyncEvent event) {}
}
