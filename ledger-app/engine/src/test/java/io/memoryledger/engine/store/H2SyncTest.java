package io.memoryledger.engine.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.memoryledger.engine.node.NodeSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.h2.mvstore.DataUtils;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.MVStoreException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class H2SyncTest {
    @Test
    void afterAFailedWriteHasClosedTheFileASyncOpensItAgain(@TempDir Path folder) throws SQLException {
        try (Database database = Database.open(NodeSettings.in(folder).database())) {
            try (Connection connection = database.dataSource().getConnection()) {
                MVStore store = storeOf(connection);
                assertThatThrownBy(() ->
                                store.panic(DataUtils.newMVStoreException(DataUtils.ERROR_WRITING_FAILED, "full")))
                        .isInstanceOf(MVStoreException.class);
                store.closeImmediately();
            }

            await().ignoreExceptions().atMost(Duration.ofSeconds(20)).untilAsserted(database::sync);
        }
    }

    @Test
    void aSyncWaitsForWhatTheBackgroundWriterHasTakenUp(@TempDir Path folder) throws SQLException, IOException {
        try (Database database = Database.open(NodeSettings.in(folder).database());
                Connection connection = database.dataSource().getConnection()) {
            MVStore store = storeOf(connection);
            for (int place = 0; place < 100; place++) {
                String marker = "marker-" + place + ".";
                database.sql().update("INSERT INTO events VALUES (?, ?)", place, marker.getBytes(UTF_8));
                // What the background writer does, at a moment of its own choosing.
                store.tryCommit();

                database.sync();

                assertThat(new String(Files.readAllBytes(folder.resolve("ledger.mv.db")), UTF_8).contains(marker))
                        .as("%s is in the file", marker)
                        .isTrue();
            }
        }
    }

    private static MVStore storeOf(Connection connection) throws SQLException {
        return ((SessionLocal) connection.unwrap(JdbcConnection.class).getSession())
                .getDatabase()
                .getStore()
                .getMvStore();
    }
}
