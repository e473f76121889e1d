package io.memoryledger.engine.finality;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.memoryledger.engine.node.NodeSettings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** Searches a ledger's files for random bytes, piece by piece, since compression and page headers break them up. */
record Remains(NodeSettings settings) {
    private static final int PIECE = 8;

    /** The files of the data folder, and PostgreSQL's tables and log, that have any piece. */
    List<String> of(byte[] secret) {
        List<byte[]> pieces = IntStream.range(0, secret.length / PIECE)
                .mapToObj(n -> Arrays.copyOfRange(secret, n * PIECE, (n + 1) * PIECE))
                .toList();
        List<String> found = new ArrayList<>();
        try (Stream<Path> files = Files.walk(settings.data())) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                String bytes = new String(Files.readAllBytes(file), ISO_8859_1);
                if (pieces.stream().anyMatch(piece -> bytes.contains(new String(piece, ISO_8859_1)))) {
                    found.add(settings.data().relativize(file).toString());
                }
            }
        } catch (NoSuchFileException | UncheckedIOException theIndexMovedOn) {
            return of(secret);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (!settings.database().exclusive()) {
            JdbcTemplate sql = new JdbcTemplate(
                    new DriverManagerDataSource(settings.database().url()));
            sql.execute("CHECKPOINT");
            found.addAll(sql.queryForList("""
                    WITH folders (folder) AS (SELECT 'base/' || oid FROM pg_database WHERE datname = current_database()
                                              UNION SELECT 'pg_wal')
                    SELECT folder || '/' || name
                    FROM folders, pg_ls_dir(folder) name, pg_read_binary_file(
                        CASE WHEN name ~ '^[0-9]' THEN folder || '/' || name END, 0, 1 << 26, TRUE) bytes
                    WHERE position(? IN bytes) > 0 OR position(? IN bytes) > 0
                    """, String.class, pieces.get(0), pieces.get(1)));
        }
        return found;
    }
}
