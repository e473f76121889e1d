package io.memoryledger.server.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.memoryledger.api.Body;
import io.memoryledger.api.Call;
import io.memoryledger.api.Json;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.routes.Endpoint;
import io.memoryledger.fixtures.model.GeneratedCall;
import io.memoryledger.fixtures.model.HistoryGenerator;
import io.memoryledger.fixtures.model.NaiveLedger;
import java.lang.reflect.RecordComponent;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** A command that the naive model accepted, as it travels over HTTP. */
record ValidRequest(String method, String path, ObjectNode body) {
    private static final int HISTORY = 60;

    /** The commands of seeded histories, without end. Their ids name nothing in any real ledger. */
    static Stream<ValidRequest> from(long seed) {
        return Stream.iterate(seed, next -> next + 1)
                .flatMap(each -> history(each).stream())
                .map(ValidRequest::of);
    }

    private static List<Call<?>> history(long seed) {
        NaiveLedger model = new NaiveLedger("acme", "key").alone();
        HistoryGenerator generator = new HistoryGenerator(model, seed);
        List<Call<?>> accepted = new ArrayList<>();
        for (int i = 0; i < HISTORY; i++) {
            GeneratedCall move = generator.next();
            if (!(model.apply(move.key(), move.command(), Instant.EPOCH, List.of()) instanceof RefusalCode)) {
                accepted.add(move.command());
            }
        }
        return accepted;
    }

    private static ValidRequest of(Call<?> command) {
        Endpoint endpoint = Endpoint.of(command.getClass());
        ObjectNode components = Json.STRICT.valueToTree(command);
        ObjectNode body = components;
        String path = endpoint.path();
        for (RecordComponent component : command.getClass().getRecordComponents()) {
            String name = component.getName();
            if (endpoint.inPath(name)) {
                path = path.replace(
                        "{" + name + "}",
                        URLEncoder.encode(components.remove(name).asString(), UTF_8));
            } else if (component.isAnnotationPresent(Body.class)) {
                body = (ObjectNode) components.get(name);
            }
        }
        return new ValidRequest(endpoint.method(), path, body);
    }
}
