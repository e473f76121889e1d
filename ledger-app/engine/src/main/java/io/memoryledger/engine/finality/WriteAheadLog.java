package io.memoryledger.engine.finality;

import java.util.List;
import org.springframework.jdbc.core.JdbcTemplate;

/** PostgreSQL's write-ahead log. A segment is named here without its timeline, which a failover changes. */
record WriteAheadLog(JdbcTemplate sql) {
    /** Ends the current segment, whose rest PostgreSQL fills with zeros, and names it. */
    String endSegment() {
        // A segment with nothing in it would not be ended.
        sql.execute("SELECT txid_current()");
        return String.valueOf(sql.queryForObject("SELECT substr(pg_walfile_name(pg_switch_wal()), 9)", String.class));
    }

    /** Answers whether no file has the bytes of these segments any more. PostgreSQL may need them for a while yet. */
    boolean destroyUpTo(String segment) {
        // A role that may not ask for a checkpoint waits for one of PostgreSQL's own.
        sql.execute("DO $$ BEGIN CHECKPOINT; EXCEPTION WHEN insufficient_privilege THEN NULL; END $$");
        List<String> files = sql.queryForList(
                "SELECT substr(name, 9, 16) FROM pg_ls_waldir() WHERE name ~ '^[0-9A-F]{24}([.]partial)?$' ORDER BY substr(name, 9, 16) COLLATE \"C\"",
                String.class);
        if (String.valueOf(files.get(0)).compareTo(segment) <= 0) {
            return false;
        }
        // PostgreSQL renames old segments to use them again, and they keep their bytes until it does.
        String newest = String.valueOf(files.get(files.size() - 1));
        String ended;
        do {
            ended = endSegment();
        } while (ended.compareTo(newest) < 0);
        return true;
    }
}
