package io.memoryledger.lab.bench;

import io.memoryledger.api.command.AddMessages;
import io.memoryledger.api.command.Search;
import io.memoryledger.api.model.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What one turn of a conversation costs: a search, and an add of the user's message and the reply. */
final class TurnRows {
    private static final String SUBJECT = Corpus.subject(0);
    private static final int USER_SENTENCES = 2;
    private static final int REPLY_SENTENCES = 6;

    /** This many turns around the 20th and the 200th are timed in each conversation. */
    private static final int TURNS_TIMED = 20;

    private final BenchSetup setup;

    TurnRows(BenchSetup setup) {
        this.setup = setup;
    }

    List<Row> all() {
        Corpus corpus = new Corpus(setup.scaled(10_000), 1);
        try (ServerUnderTest server = ServerUnderTest.start(corpus.build(setup, "off"))) {
            Row newMessages = lateAgainstEarly(server, "The 200th turn of a conversation", false);
            Row wholeHistory = lateAgainstEarly(server, "The 200th turn, with the whole history sent again", true);
            List<Measurement> times = setup.race("One turn", 1_000, List.of(new Turns(server, 20, false), () -> {
                Runnable recall = server.recall(SUBJECT, setup.sentences().next());
                Runnable write =
                        server.write(SUBJECT, setup.sentences().notes(1).get(0));
                return () -> {
                    recall.run();
                    write.run();
                };
            }));
            return List.of(
                    Row.ratio(
                            "One turn: a search and an add",
                            times.get(0),
                            "one recall and one write",
                            times.get(1),
                            Row.Target.atMost(1.5)),
                    newMessages,
                    wholeHistory);
        }
    }

    private Row lateAgainstEarly(ServerUnderTest server, String measure, boolean resends) {
        List<Measurement> times = setup.race(
                "Long conversations", 120, List.of(new Turns(server, 200, resends), new Turns(server, 20, resends)));
        return Row.ratio(measure, times.get(0), "the 20th", times.get(1), Row.Target.atMost(1.2));
    }

    /** Gives turns around one place in a conversation, and plays another conversation up to there when they run out. */
    private final class Turns implements Supplier<Runnable> {
        private final ServerUnderTest server;
        private final int first;
        private final boolean resends;
        private final List<Message> history = new ArrayList<>();
        private String conversation = UUID.randomUUID().toString();

        Turns(ServerUnderTest server, int around, boolean resends) {
            this.server = server;
            this.first = around - TURNS_TIMED / 2;
            this.resends = resends;
        }

        @Override
        public Runnable get() {
            if (history.size() / 2 == first + TURNS_TIMED) {
                history.clear();
                conversation = UUID.randomUUID().toString();
            }
            while (history.size() / 2 < first) {
                next(false).run();
            }
            return next(resends);
        }

        private Runnable next(boolean withHistory) {
            List<Message> turn = List.of(Message.user(text(USER_SENTENCES)), Message.assistant(text(REPLY_SENTENCES)));
            history.addAll(turn);
            Search search = Search.of(SUBJECT, conversation, setup.sentences().next());
            AddMessages add = AddMessages.of(SUBJECT, conversation, withHistory ? history : turn);
            return () -> {
                server.call(search);
                server.call(add);
            };
        }

        private String text(int sentences) {
            return Stream.generate(setup.sentences()::next).limit(sentences).collect(Collectors.joining("\n"));
        }
    }
}
