package io.memoryledger.core.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.memoryledger.api.event.AuditEvent.SubjectLinked;
import io.memoryledger.api.event.AuditEvent.SubjectNamed;
import io.memoryledger.api.event.Event;
import io.memoryledger.api.proof.Sha256;
import io.memoryledger.core.state.StateTables.SubjectTable;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/**
 * The subjects that events have mentioned. The state and the rules know each by one <em>handle</em>, which never
 * changes: its pseudonym, or its id if the log has that in the clear, since stored digests were made from it.
 */
public final class Subjects {
    /** A pseudonym is this and 32 hex digits. */
    public static final String PSEUDONYM_PREFIX = "pseudonym-";

    private static final Pattern PSEUDONYM = Pattern.compile(PSEUDONYM_PREFIX + "[0-9a-f]{32}");
    private static final int MOST_CACHED = 4_096;

    private final SubjectTable table;

    /** Ids by the sequence of the event that named them. This saves reads of content, and is no part of the state. */
    private final Map<Long, String> cachedIds = new ConcurrentHashMap<>();

    Subjects(SubjectTable table) {
        this.table = table;
    }

    /** What {@code SubjectLinked} finds an id by. A fold has no secret, so it is not keyed. */
    public static String hashOf(String id) {
        return HexFormat.of().formatHex(Sha256.of(id.getBytes(UTF_8)));
    }

    /** Rows run from 1 to this, in the order of first mention. */
    public int rowCount() {
        return table.names.size();
    }

    /** Empty for the pseudonym of a subject who has another handle. */
    public Optional<String> handleAt(int row) {
        return Optional.of(table.names.name(row)).filter(name -> handleOf(name).equals(name));
    }

    /** Whether any event has this as its subject. */
    public boolean knows(String stored) {
        return table.names.find(stored) != 0;
    }

    /** Whether this is the pseudonym of a known subject. */
    public boolean isPseudonym(String stored) {
        return PSEUDONYM.matcher(stored).matches() && knows(stored);
    }

    /** The handle of a subject as an event has it. */
    public String handleOf(String stored) {
        int handle = table.handle.get(table.names.find(stored));
        return handle == 0 ? stored : table.names.name(handle);
    }

    /** Whether the id is erased, and has not been given again since. */
    public boolean erased(String handle) {
        return table.erased.isSet(table.names.find(handle));
    }

    /** The sequences of the events whose content is or was the id, oldest first. */
    public List<Long> namings(String handle) {
        return table.namings.oldestFirst(table.names.find(handle), sequence -> (long) sequence);
    }

    public Optional<String> cachedId(long naming) {
        return Optional.ofNullable(cachedIds.get(naming));
    }

    public void cacheId(long naming, String id) {
        if (cachedIds.size() >= MOST_CACHED) {
            cachedIds.clear();
        }
        cachedIds.put(naming, id);
    }

    /** Notes the event's subjects, and returns it with their handles. */
    Event mentionedIn(Event event) {
        return SubjectFields.replace(event, this::mention);
    }

    void name(SubjectNamed event, long sequence) {
        int row = table.names.intern(handleOf(event.pseudonym()));
        table.namings.add(row, Math.toIntExact(sequence));
        table.erased.set(row, false);
    }

    /** If a restore lost every event with the id, the pseudonym is a handle of its own. */
    void link(SubjectLinked event) {
        int row = table.names.intern(event.pseudonym());
        table.handle.set(row, table.byIdHash.get(table.idHashes.find(event.idHash())));
    }

    void erase(String handle) {
        table.erased.set(table.names.find(handle), true);
        namings(handle).forEach(cachedIds::remove);
    }

    private String mention(String stored) {
        int row = table.names.intern(stored);
        if (!PSEUDONYM.matcher(stored).matches()) {
            table.byIdHash.set(table.idHashes.intern(hashOf(stored)), row);
            table.erased.set(row, false);
        }
        return handleOf(stored);
    }
}
