package io.memoryledger.web.http;

import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.engine.backup.Backup;
import io.memoryledger.engine.node.Caller;
import io.memoryledger.engine.node.LedgerNode;
import io.memoryledger.engine.support.Failures;
import io.memoryledger.web.request.KeyAuthentication;
import io.memoryledger.web.request.Problem;
import io.memoryledger.web.transfer.HeldReply;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.concurrent.Semaphore;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.util.StringUtils;

/** Streams a backup to the operator. It is no {@code Endpoint}, since its reply is too large to hold. */
final class BackupServlet extends HttpServlet {
    private static final long serialVersionUID = 1;
    private static final Logger LOG = LoggerFactory.getLogger(BackupServlet.class);
    private static final int AT_ONCE = 2;

    private final transient LedgerNode node;
    private final Semaphore running = new Semaphore(AT_ONCE);

    BackupServlet(LedgerNode node) {
        this.node = node;
    }

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
        if (!request.getMethod().equals("GET")) {
            response.setHeader(HttpHeaders.ALLOW, "GET");
            response.sendError(405);
            return;
        }
        if (!KeyAuthentication.caller().equals(Caller.OPERATOR)) {
            Problem.of(RefusalCode.FORBIDDEN.because("a backup takes the operator's key"))
                    .send(response);
            return;
        }
        if (StringUtils.hasText(request.getQueryString())) {
            Problem.of(RefusalCode.INVALID_REQUEST.because("a backup takes no query parameter: it is always whole"))
                    .send(response);
            return;
        }
        if (!running.tryAcquire()) {
            Problem.of(RefusalCode.RATE_LIMITED.because(AT_ONCE + " backups are running already"))
                    .send(response);
            return;
        }
        try {
            Backup backup = new Backup(node);
            response.setContentType(MediaType.APPLICATION_OCTET_STREAM_VALUE);
            HeldReply.stream(request);
            backup.writeTo(response.getOutputStream());
        } catch (RuntimeException e) {
            LOG.error(
                    "A backup failed: {}",
                    e instanceof LedgerException refusal ? refusal.detail() : Failures.describe(e));
            if (response.isCommitted()) {
                // Tomcat then drops the connection. A reply that ended in good order would pass for a whole backup.
                throw new IOException("the backup broke off", e);
            }
            Problem.of(e).send(response);
        } finally {
            running.release();
        }
    }
}
