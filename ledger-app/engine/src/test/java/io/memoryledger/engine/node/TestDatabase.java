package io.memoryledger.engine.node;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;

/** The databases that tests run on. PostgreSQL needs the system property {@code ledger.postgres}. */
public enum TestDatabase {
    H2,
    POSTGRESQL;

    /** Settings for a new, empty ledger in this folder. Skips the test if the database is not to be had. */
    public NodeSettings settings(Path folder) {
        NodeSettings settings = NodeSettings.in(folder);
        return this == H2 ? settings : settings.withDatabase(newPostgresDatabase());
    }

    /** Those that are to be had. */
    public static List<TestDatabase> available() {
        return System.getProperty("ledger.postgres", "").isBlank() ? List.of(H2) : List.of(values());
    }

    /** Settings for one more node of a ledger on a shared database, with its own data folder. */
    public static NodeSettings besides(NodeSettings first, Path folder) {
        return NodeSettings.in(folder)
                .withDatabase(first.database().url())
                .withLogin(first.database().login())
                .withKeys(first.keys())
                .withWitness(first.witness())
                .withTuning(first.tuning());
    }

    /** The superuser's JDBC URL of a new database, which is dropped when the tests end. */
    public static String newPostgresDatabase() {
        return newPostgresDatabase("//cluster/template1");
    }

    /** The same, as a copy of the database with this URL, to which nobody may be connected. */
    public static String newPostgresDatabase(String original) {
        String cluster = System.getProperty("ledger.postgres", "");
        assumeTrue(!cluster.isBlank(), "set ledger.postgres to a scratch cluster's JDBC URL to run this on PostgreSQL");
        String name = "ledger_" + UUID.randomUUID().toString().replace("-", "");
        execute(
                cluster,
                "CREATE DATABASE " + name + " TEMPLATE " + original.replaceFirst(".*?//[^/]+/([^?]*).*", "$1"));
        Runtime.getRuntime()
                .addShutdownHook(new Thread(() -> execute(cluster, "DROP DATABASE " + name + " WITH (FORCE)")));
        return cluster.replaceFirst("(//[^/]+/)[^?]*", "$1" + name);
    }

    /** Runs SQL on a connection of its own. */
    public static void execute(String url, String sql) {
        try (Connection connection = DriverManager.getConnection(url);
                var statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
