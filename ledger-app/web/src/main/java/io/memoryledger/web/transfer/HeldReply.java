package io.memoryledger.web.transfer;

import io.memoryledger.web.request.Chunks;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.WriteListener;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;

/** Keeps a reply's body in memory, so that the servlet which writes it never waits for the client. */
public final class HeldReply extends HttpServletResponseWrapper {
    static final String ATTRIBUTE = HeldReply.class.getName();

    private final Transfers.Transfer transfer;
    private final Body body = new Body();
    private Chunks bytes = new Chunks();
    private @Nullable PrintWriter writer;
    private boolean fits = true;
    private boolean streamed;

    HeldReply(HttpServletResponse response, Transfers.Transfer transfer) {
        super(response);
        this.transfer = transfer;
    }

    /** Has the reply go straight to its client, on the servlet's thread. The servlet must limit how many do so at once. */
    public static void stream(HttpServletRequest request) {
        ((HeldReply) request.getAttribute(ATTRIBUTE)).streamed = true;
    }

    @Override
    public ServletOutputStream getOutputStream() throws IOException {
        return streamed ? super.getOutputStream() : body;
    }

    @Override
    public PrintWriter getWriter() throws IOException {
        if (writer == null) {
            setCharacterEncoding(getCharacterEncoding());
            writer = new PrintWriter(new OutputStreamWriter(body, getCharacterEncoding()));
        }
        return writer;
    }

    @Override
    public void flushBuffer() {}

    @Override
    public void resetBuffer() {
        super.resetBuffer();
        bytes = new Chunks();
        writer = null;
        fits = true;
        streamed = false;
        transfer.release();
    }

    @Override
    public void reset() {
        super.reset();
        resetBuffer();
    }

    /** Whether there was room for all of it. */
    boolean finish() throws IOException {
        if (writer != null) {
            writer.flush();
        }
        if (streamed) {
            super.flushBuffer();
        }
        return fits;
    }

    Chunks bytes() {
        return bytes;
    }

    private final class Body extends ServletOutputStream {
        @Override
        public void write(int one) {
            write(new byte[] {(byte) one}, 0, 1);
        }

        @Override
        public void write(byte[] more, int offset, int length) {
            if (fits && transfer.hold(length)) {
                bytes.write(more, offset, length);
            } else if (fits) {
                fits = false;
                bytes = new Chunks();
            }
        }

        @Override
        public boolean isReady() {
            return true;
        }

        @Override
        public void setWriteListener(WriteListener listener) {
            throw new IllegalStateException("a held reply never blocks");
        }
    }
}
