package io.memoryledger.lab.bench;

import io.memoryledger.engine.node.NodeSettings;
import io.memoryledger.lab.bench.Row.Target;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** Throughput of durable writes to one tenant, on H2 and on PostgreSQL. */
record WriteRows(BenchSetup setup) {
    private static final int CLIENTS = 16;
    private static final int BATCH = 1_000;

    /** A loop of one statement is warm long before a whole server is. */
    private static final int BARE_WARM_UP_SECONDS = 5;

    List<Row> onH2() {
        Path data = setup.folder("writes");
        Measurement single;
        Measurement batched;
        try (ServerUnderTest server = ServerUnderTest.start(data)) {
            single = clientsWriting("16 clients", List.of(server));
            String path = "/v1/sessions/" + server.session("batches") + "/memories/batch";
            batched = LoadGenerator.rate(
                    setup,
                    "Batches",
                    List.of(LoadGenerator.posting(
                            server,
                            path,
                            () -> Map.of("memories", setup.sentences().notes(BATCH)))),
                    BATCH,
                    15);
        }
        List<BareDatabase.Stored> rows;
        try (BareDatabase written = new BareDatabase(NodeSettings.in(data))) {
            rows = written.newestRows(BATCH);
        }
        try (BareDatabase bare = new BareDatabase(NodeSettings.in(setup.folder("bare")))) {
            return List.of(
                    Row.ratio(
                            "Durable writes, 16 HTTP clients, H2",
                            single,
                            "one thread of bare commits",
                            bareCommits(bare),
                            Target.atLeast(1)),
                    Row.ratio(
                            "Writes in batches of 1,000, H2",
                            batched,
                            "bare JDBC batches of the same rows",
                            LoadGenerator.rate(
                                    setup,
                                    "Bare batches",
                                    List.of(() -> bare.commitBatch(rows)),
                                    rows.size(),
                                    BARE_WARM_UP_SECONDS),
                            Target.atLeast(0.35)));
        }
    }

    /** Works in a schema of its own, which it drops afterwards. */
    List<Row> onPostgres(String url) {
        String schema = "bench_" + Long.toString(System.currentTimeMillis(), Character.MAX_RADIX);
        String inSchema = url + (url.contains("?") ? "&" : "?") + "currentSchema=" + schema;
        JdbcTemplate admin = new JdbcTemplate(new DriverManagerDataSource(url));
        admin.execute("CREATE SCHEMA " + schema);
        String[] shared = {
            "--database",
            inSchema,
            "--keys",
            setup.folder("keys").toString(),
            "--witness",
            setup.folder("witness").toString()
        };
        try {
            Measurement oneNode;
            Measurement twoNodes;
            try (ServerUnderTest first = ServerUnderTest.start(setup.folder("first"), shared)) {
                oneNode = clientsWriting("One node", List.of(first));
                try (ServerUnderTest second = ServerUnderTest.start(setup.folder("second"), shared)) {
                    twoNodes = clientsWriting("Two nodes", List.of(first, second));
                }
            }
            try (BareDatabase bare =
                    new BareDatabase(NodeSettings.in(setup.folder("bare")).withDatabase(inSchema))) {
                return List.of(
                        Row.ratio(
                                "Durable writes, 16 HTTP clients, PostgreSQL",
                                oneNode,
                                "one thread of bare commits",
                                bareCommits(bare),
                                Target.atLeast(0.7)),
                        Row.ratio("The same through two nodes", twoNodes, "one node", oneNode, Target.atLeast(0.5)));
            }
        } finally {
            admin.execute("DROP SCHEMA " + schema + " CASCADE");
        }
    }

    private Measurement clientsWriting(String task, List<ServerUnderTest> nodes) {
        return LoadGenerator.rate(
                setup,
                task,
                IntStream.range(0, CLIENTS)
                        .mapToObj(client -> {
                            ServerUnderTest node = nodes.get(client % nodes.size());
                            return LoadGenerator.posting(
                                    node,
                                    "/v1/sessions/" + node.session(Corpus.subject(client)) + "/memories",
                                    () -> setup.sentences().notes(1).get(0));
                        })
                        .toList(),
                1);
    }

    private Measurement bareCommits(BareDatabase bare) {
        return LoadGenerator.rate(
                setup,
                "Bare commits",
                List.of(() -> bare.commitOneRow(setup.sentences().next())),
                1,
                BARE_WARM_UP_SECONDS);
    }
}
