package io.memoryledger.core.state;

import io.memoryledger.api.event.AuditEvent.ItemsErased;
import io.memoryledger.api.event.Digest;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What erasures found out while they still had the texts. */
public record PastErasures(TenantState state) {
    /** The remarks that quoted any of these items, or the subject, when that was erased. */
    public LongStream quotedIn(IntSet items, @Nullable String subject) {
        StateTables tables = state.tables;
        IntStream ofSubject = Stream.ofNullable(subject)
                .mapToInt(handle -> tables.subjects.lastErasure.get(tables.subjects.names.find(handle)));
        return IntStream.concat(items.intStream().map(tables.items.erased::get), ofSubject)
                .distinct()
                .flatMap(tables.erasures.quotedIn::newestFirst)
                .asLongStream();
    }

    /** Whether the subject was ever erased, even if they have been served since. */
    public boolean include(String subject) {
        return state.tables.subjects.lastErasure.isSet(state.tables.subjects.names.find(subject));
    }

    public boolean barImport(Digest note) {
        return state.tables.erasures.byBarredImport.find(
                        note.bits(), row -> state.tables.erasures.barredImport.get(row) == note.bits())
                != 0;
    }

    /** Whether a memory with the text that this stands for was erased after that event. */
    public boolean erasedAfter(Digest note, long sequence) {
        var erasures = state.tables.erasures;
        return erasures.byBarredImport
                .candidates(note.bits())
                .anyMatch(
                        row -> erasures.barredImport.get(row) == note.bits() && erasures.barredAt.get(row) > sequence);
    }

    void note(ItemsErased erased, int sequence) {
        StateTables tables = state.tables;
        if (erased.subject() != null) {
            tables.subjects.lastErasure.set(tables.subjects.names.find(erased.subject()), sequence);
        }
        erased.quotedIn().forEach(remark -> tables.erasures.quotedIn.add(sequence, Math.toIntExact(remark)));
        for (Digest note : erased.barredImports()) {
            int row = tables.erasures.bars.next();
            tables.erasures.barredImport.set(row, note.bits());
            tables.erasures.barredAt.set(row, sequence);
            tables.erasures.byBarredImport.add(row, note.bits());
        }
    }
}
