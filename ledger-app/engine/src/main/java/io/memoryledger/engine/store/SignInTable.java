package io.memoryledger.engine.store;

import java.time.Instant;

/** The console's live sign-ins. A backup leaves them out, so a restore cannot bring back one that has ended. */
public record SignInTable(Database database) {
    /** Also removes those that have lapsed. Returns the number of rows added. */
    public int add(String id, Instant now, Instant lapses) {
        database.sql().update("DELETE FROM sign_ins WHERE lapses < ?", now.getEpochSecond());
        return commit("INSERT INTO sign_ins (id, lapses) VALUES (?, ?)", id, lapses.getEpochSecond());
    }

    public boolean has(String id) {
        return !database.sql()
                .queryForList("SELECT id FROM sign_ins WHERE id = ?", id)
                .isEmpty();
    }

    /** Returns the number of rows removed. */
    public int remove(String id) {
        return commit("DELETE FROM sign_ins WHERE id = ?", id);
    }

    private int commit(String statement, Object... arguments) {
        try (Transaction transaction = database.begin()) {
            int rows = transaction.sql().update(statement, arguments);
            transaction.commit();
            return rows;
        }
    }
}
