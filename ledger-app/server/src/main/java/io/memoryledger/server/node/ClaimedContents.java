package io.memoryledger.server.node;

import io.memoryledger.core.content.Contents;
import io.memoryledger.server.store.ContentTable;
import java.util.Collection;
import java.util.Map;

/** Stored content, counted against the reading request's {@linkplain ReplyRoom room}. */
record ClaimedContents(ContentTable table) implements Contents {
    @Override
    public Map<Long, String> readAll(Collection<Long> sequences) {
        ReplyRoom.Claim claim = ReplyRoom.current().orElse(null);
        if (claim == null) {
            return table.readAll(sequences);
        }
        if (sequences.size() > 1) {
            claim.willRead(table.bytesOf(sequences));
            return table.readAll(sequences);
        }
        Map<Long, String> one = table.readAll(sequences);
        one.values().forEach(json -> claim.keeps(json.length()));
        return one;
    }
}
