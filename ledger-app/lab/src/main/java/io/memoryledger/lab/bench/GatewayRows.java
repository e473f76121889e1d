package io.memoryledger.lab.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.memoryledger.api.Json;
import io.memoryledger.api.command.Search;
import io.memoryledger.server.loopback.LoopbackModel;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The delay that the gateway adds before a stream's first token: the time through it, less the time to the model itself. */
final class GatewayRows {
    private static final String SUBJECT = Corpus.subject(0);
    private static final int USER_SENTENCES = 2;
    private static final int REPLY_SENTENCES = 6;

    private final BenchSetup setup;
    private volatile String nextReply = "";
    /** Of the last request. It is read to its end before the next one is timed. */
    private InputStream unread = InputStream.nullInputStream();

    GatewayRows(BenchSetup setup) {
        this.setup = setup;
    }

    List<Row> all() {
        Corpus corpus = new Corpus(setup.scaled(10_000), 1);
        try (LoopbackModel model = new LoopbackModel(input -> LoopbackModel.Completion.saying(nextReply));
                ServerUnderTest server = ServerUnderTest.start(
                        corpus.build(setup, "local"),
                        "--embeddings",
                        "local",
                        "--model-url",
                        model.url().toString())) {
            String gateway = server.url() + "/openai/v1";
            List<Measurement> times = setup.race(
                    "The gateway",
                    600,
                    List.of(
                            new Chat(gateway, server.key(), 10),
                            new Chat(model.url().toString(), "none", 10),
                            new Chat(gateway, server.key(), 200),
                            new Chat(model.url().toString(), "none", 200),
                            () -> search(server)));
            Measurement atTen =
                    Measurement.of(times.get(0).value() - times.get(1).value(), "ms");
            Measurement atTwoHundred =
                    Measurement.of(times.get(2).value() - times.get(3).value(), "ms");
            return List.of(
                    Row.ratio(
                            "The gateway's delay before the first token",
                            atTen,
                            "one search",
                            times.get(4),
                            Row.Target.atMost(1.5)),
                    Row.ratio(
                            "The gateway's delay with 200 messages",
                            atTwoHundred,
                            "with 10",
                            atTen,
                            Row.Target.atMost(1.2)));
        }
    }

    private Runnable search(ServerUnderTest server) {
        drain();
        byte[] body = Json.STRICT.writeValueAsBytes(Search.of(SUBJECT, "searches", text(USER_SENTENCES)));
        return () -> {
            post(server.url() + "/v1/search", server.key(), body);
            drain();
        };
    }

    /** A conversation that keeps its length, as its host trims the oldest exchange for each new one. */
    private final class Chat implements Supplier<Runnable> {
        private final String url;
        private final String key;
        private final ObjectNode body =
                Json.STRICT.createObjectNode().put("stream", true).put("user", SUBJECT);
        private final ArrayNode history = body.putArray("messages");
        private final int length;

        Chat(String baseUrl, String key, int length) {
            this.url = baseUrl + "/chat/completions";
            this.key = key;
            this.length = length;
            history.addObject().put("role", "system").put("content", text(REPLY_SENTENCES));
        }

        @Override
        public Runnable get() {
            while (history.size() < length - 1) {
                next().run();
            }
            if (history.size() > length) {
                history.remove(1);
                history.remove(1);
            }
            return next();
        }

        private Runnable next() {
            drain();
            history.addObject().put("role", "user").put("content", text(USER_SENTENCES));
            byte[] request = Json.STRICT.writeValueAsBytes(body);
            nextReply = text(REPLY_SENTENCES);
            history.addObject().put("role", "assistant").put("content", nextReply);
            return () -> post(url, key, request);
        }
    }

    /** Returns with the first byte of the reply's body, whose first event has the text. */
    private void post(String url, String key, byte[] body) {
        try {
            HttpURLConnection request =
                    (HttpURLConnection) URI.create(url).toURL().openConnection();
            request.setDoOutput(true);
            request.setRequestProperty("Authorization", "Bearer " + key);
            request.setRequestProperty("Content-Type", "application/json");
            request.getOutputStream().write(body);
            unread = request.getInputStream();
            if (unread.read() < 0) {
                throw new IOException("the reply is empty");
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void drain() {
        try (InputStream rest = unread) {
            String text = new String(rest.readAllBytes(), UTF_8);
            if (text.contains("data: {\"error\"")) {
                throw new IOException("a stream failed: " + text);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        unread = InputStream.nullInputStream();
    }

    private String text(int sentences) {
        return Stream.generate(setup.sentences()::next).limit(sentences).collect(Collectors.joining("\n"));
    }
}
