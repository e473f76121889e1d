package io.memoryledger.server.bench;

import io.memoryledger.server.bench.Row.Target;
import io.memoryledger.server.node.NodeSettings;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** Throughput of durable writes to one tenant, on H2 and on PostgreSQL. */
record WriteRows(Rig rig) {
    private static final int CLIENTS = 16;
    private static final int BATCH = 1_000;

    /** A loop of one statement is warm long before a whole server is. */
    private static final int BARE_WARM_UP_SECONDS = 5;

    List<Row> onH2() {
        Path data = rig.folder("writes");
        Figure single;
        Figure batched;
        try (Served server = Served.start(data)) {
            single = clientsWriting("16 clients", List.of(server));
            String path = "/v1/sessions/" + server.session("batches") + "/memories/batch";
            batched = Load.rate(
                    rig,
                    "Batches",
                    List.of(Load.posting(
                            server,
                            path,
                            () -> Map.of("memories", rig.sentences().notes(BATCH)))),
                    BATCH,
                    15);
        }
        List<BareDatabase.Stored> rows;
        try (BareDatabase written = new BareDatabase(NodeSettings.in(data))) {
            rows = written.newestRows(BATCH);
        }
        try (BareDatabase bare = new BareDatabase(NodeSettings.in(rig.folder("bare")))) {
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
                            Load.rate(
                                    rig,
                                    "Bare batches",
                                    List.of(() -> bare.commitBatch(rows)),
                                    rows.size(),
                                    BARE_WARM_UP_SECONDS),
                            Target.atLeast(0.4)));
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
            rig.folder("keys").toString(),
            "--witness",
            rig.folder("witness").toString()
        };
        try {
            Figure oneNode;
            Figure twoNodes;
            try (Served first = Served.start(rig.folder("first"), shared)) {
                oneNode = clientsWriting("One node", List.of(first));
                try (Served second = Served.start(rig.folder("second"), shared)) {
                    twoNodes = clientsWriting("Two nodes", List.of(first, second));
                }
            }
            try (BareDatabase bare =
                    new BareDatabase(NodeSettings.in(rig.folder("bare")).withDatabase(inSchema))) {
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

    private Figure clientsWriting(String task, List<Served> nodes) {
        return Load.rate(
                rig,
                task,
                IntStream.range(0, CLIENTS)
                        .mapToObj(client -> {
                            Served node = nodes.get(client % nodes.size());
                            return Load.posting(
                                    node,
                                    "/v1/sessions/" + node.session(Corpus.subject(client)) + "/memories",
                                    () -> rig.sentences().notes(1).get(0));
                        })
                        .toList(),
                1);
    }

    private Figure bareCommits(BareDatabase bare) {
        return Load.rate(
                rig,
                "Bare commits",
                List.of(() -> bare.commitOneRow(rig.sentences().next())),
                1,
                BARE_WARM_UP_SECONDS);
    }
}
