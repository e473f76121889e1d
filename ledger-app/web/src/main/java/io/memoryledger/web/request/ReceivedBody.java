package io.memoryledger.web.request;

import io.memoryledger.api.LedgerException;
import jakarta.servlet.ServletRequest;
import java.util.function.Supplier;

/** A request's whole body, or the reason why it was not kept. */
public final class ReceivedBody {
    private static final String ATTRIBUTE = ReceivedBody.class.getName();

    private final Supplier<Chunks> chunks;

    private ReceivedBody(Supplier<Chunks> chunks) {
        this.chunks = chunks;
    }

    public static ReceivedBody of(Chunks whole) {
        return new ReceivedBody(() -> whole);
    }

    /** Whoever reads it gets the refusal. */
    public static ReceivedBody refused(LedgerException refusal) {
        return new ReceivedBody(() -> {
            throw refusal;
        });
    }

    public static ReceivedBody in(ServletRequest request) {
        return (ReceivedBody) request.getAttribute(ATTRIBUTE);
    }

    public void attachTo(ServletRequest request) {
        request.setAttribute(ATTRIBUTE, this);
    }

    public void detachFrom(ServletRequest request) {
        request.removeAttribute(ATTRIBUTE);
    }

    public long size() {
        return chunks.get().size();
    }

    public byte[] bytes() {
        return chunks.get().toArray();
    }
}
