package io.memoryledger.isolated.inside;

import io.memoryledger.engine.store.Login;
import io.memoryledger.engine.store.StorageException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** Keeps the ledger's tables and its migration history apart from an application's, in a database that they share. */
final class OwnSchema {
    private OwnSchema() {}

    /** A URL is left as it is if it names a schema, or if the usual one is wanted. Otherwise the schema, a plain name, is made if it is missing. */
    static String urlFor(String url, Login login, String schema) {
        if (schema.equals("public") || url.matches(".*[?&]currentSchema=.*")) {
            return url;
        }
        try (Connection connection = DriverManager.getConnection(url, login.user(), login.password());
                Statement sql = connection.createStatement()) {
            if (!exists(sql, schema)) {
                create(sql, schema);
            }
        } catch (SQLException e) {
            // The driver's message can quote the URL, with a password in it.
            throw new StorageException("the database's schema " + schema + " cannot be reached or made: "
                    + String.valueOf(e.getMessage()).replace(url, "its URL"));
        }
        return url + (url.contains("?") ? "&" : "?") + "currentSchema=" + schema;
    }

    private static void create(Statement sql, String schema) throws SQLException {
        try {
            sql.execute("CREATE SCHEMA \"" + schema + "\"");
        } catch (SQLException e) {
            // Another instance may be starting too.
            if (!exists(sql, schema)) {
                throw e;
            }
        }
    }

    private static boolean exists(Statement sql, String schema) throws SQLException {
        try (ResultSet found = sql.executeQuery("SELECT FROM pg_namespace WHERE nspname = '" + schema + "'")) {
            return found.next();
        }
    }
}
