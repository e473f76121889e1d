package io.memoryledger.web.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.memoryledger.web.request.ReceivedBody;
import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;

/** Gives a servlet that reads its request in the usual way the body that has already arrived. */
final class ReceivedRequest extends HttpServletRequestWrapper {
    ReceivedRequest(HttpServletRequest request) {
        super(request);
    }

    /** Each stream starts at the first byte. */
    @Override
    public ServletInputStream getInputStream() {
        var bytes = new ByteArrayInputStream(ReceivedBody.in(this).bytes());
        return new ServletInputStream() {
            @Override
            public int read() {
                return bytes.read();
            }

            @Override
            public int read(byte[] into, int offset, int length) {
                return bytes.read(into, offset, length);
            }

            @Override
            public boolean isFinished() {
                return bytes.available() == 0;
            }

            @Override
            public boolean isReady() {
                return true;
            }

            @Override
            public void setReadListener(ReadListener listener) {
                throw new IllegalStateException("the body has arrived, and reading it never blocks");
            }
        };
    }

    @Override
    public BufferedReader getReader() throws IOException {
        return new BufferedReader(
                new InputStreamReader(getInputStream(), requireNonNullElse(getCharacterEncoding(), UTF_8.name())));
    }
}
