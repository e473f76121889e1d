package io.memoryledger.web.transfer;

import io.memoryledger.core.input.Limits;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.function.Function;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ValveBase;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;

/** Stands before every filter and servlet, and makes an {@link Exchange} of each request. */
public final class ExchangeValve extends ValveBase {
    /** Tomcat's buffers for a request, and a small body. */
    private static final int HEAP_PER_CONNECTION = 192 << 10;

    /** Half of Tomcat's connections. */
    private static final int MOST_WAITING = 4_096;

    private final Limits limits;
    private final Function<HttpServletRequest, Sender> senders;
    private final Transfers transfers;

    public ExchangeValve(Limits limits, long heapBytes, Function<HttpServletRequest, Sender> senders) {
        super(true);
        this.limits = limits;
        this.senders = senders;
        transfers = new Transfers(
                heapBytes / 8, (int) Math.min(heapBytes / 6 / HEAP_PER_CONNECTION, MOST_WAITING), System::nanoTime);
    }

    public void addTo(TomcatServletWebServerFactory factory) {
        factory.setProtocol(NonBlockingProtocol.class.getName());
        factory.addConnectorCustomizers(
                connector -> ((NonBlockingProtocol) connector.getProtocolHandler()).attach(connector, transfers));
        factory.addContextValves(this);
    }

    @Override
    public void invoke(Request request, Response response) throws IOException {
        new Exchange(request, getNext(), transfers, () -> senders.apply(request)).start(limits);
    }
}
