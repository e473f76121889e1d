package io.memoryledger.core.restore;

import io.memoryledger.api.event.Digest;
import io.memoryledger.api.event.Event;
import io.memoryledger.api.event.IncidentEvent;
import io.memoryledger.api.event.ItemRefs;
import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.api.event.Revision;
import io.memoryledger.core.source.Tombstones;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.SourceRevision;
import io.memoryledger.core.state.TenantState;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * An event that a restore must not undo. It holds no text.
 *
 * @param texts the fingerprint of each item that the event quarantines, by {@link #nameOf}, and each revision's mark
 */
public record Safeguard(RecordedEvent recorded, Map<String, Digest> texts) {

    /** Goes before a revision's name, to name its {@link Tombstones#markOf mark}. */
    static final String MARK = "=";

    /** {@code state} has folded the event, and may have gone further. */
    public static Safeguard of(RecordedEvent recorded, TenantState state) {
        Map<String, Digest> texts = new TreeMap<>();
        for (Item item : state.resolve(quarantinedBy(recorded.event()))) {
            texts.putAll(textsOf(item));
        }
        return new Safeguard(recorded, texts);
    }

    /** What the ledger knows the item's content by. */
    static Map<String, Digest> textsOf(Item item) {
        Map<String, Digest> texts = new TreeMap<>();
        item.fingerprint().ifPresent(text -> texts.put(nameOf(item), text));
        if (item instanceof SourceRevision revision) {
            texts.put(MARK + nameOf(item), Tombstones.markOf(revision.id(), revision.digest()));
        }
        return texts;
    }

    /** Names a memory, or one revision of a source. */
    static String nameOf(Item item) {
        return item instanceof SourceRevision revision ? nameOf(revision.ref()) : item.id();
    }

    static String nameOf(Revision revision) {
        return revision.revision() + "@" + revision.source();
    }

    /** The item of this history that has the name. */
    static Optional<Item> named(TenantState state, String name) {
        int at = name.indexOf('@');
        ItemRefs refs = at < 0
                ? new ItemRefs(List.of(name), List.of())
                : new ItemRefs(
                        List.of(),
                        List.of(new Revision(
                                name.substring(at + 1),
                                Integer.parseInt(name.substring(name.startsWith(MARK) ? 1 : 0, at)))));
        return state.present(refs).findFirst();
    }

    private static ItemRefs quarantinedBy(Event event) {
        if (event instanceof IncidentEvent.SourceTombstoned tombstoned) {
            return new ItemRefs(
                    List.of(),
                    tombstoned.revisions().stream()
                            .map(number -> new Revision(tombstoned.source(), number))
                            .toList());
        }
        return new ItemRefs(
                event instanceof IncidentEvent.MemoriesQuarantined quarantined ? quarantined.memories() : List.of(),
                List.of());
    }
}
