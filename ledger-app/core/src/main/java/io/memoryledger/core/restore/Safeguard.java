package io.memoryledger.core.restore;

import io.memoryledger.api.event.Digest;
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
 * An event that a witness of the first release kept, so that a restore would not undo it. It holds no text.
 *
 * @param texts the fingerprint of each item that the event quarantines, by {@link #nameOf}, and each revision's mark
 */
public record Safeguard(RecordedEvent recorded, Map<String, Digest> texts) {

    /** Goes before a revision's name, to name its {@link Tombstones#markOf mark}. */
    static final String MARK = "=";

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
}
