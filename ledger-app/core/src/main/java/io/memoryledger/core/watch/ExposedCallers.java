package io.memoryledger.core.watch;

import io.memoryledger.core.incident.UnlinkedWrite;
import io.memoryledger.core.incident.UnlinkedWrite.Caller;
import io.memoryledger.core.state.StoredMemory;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Who has recalled poison so lately that a write may still come of it. A look-up passes over no expired recall. */
final class ExposedCallers {
    private final Map<Caller, NavigableMap<Long, List<String>>> incidentsByLastSecond = new HashMap<>();

    void add(String incident, Map<Caller, Instant> deadlines) {
        deadlines.forEach((caller, deadline) -> incidentsByLastSecond
                .computeIfAbsent(caller, first -> new TreeMap<>())
                .computeIfAbsent(deadline.getEpochSecond(), first -> new ArrayList<>(1))
                .add(incident));
    }

    boolean isEmpty() {
        return incidentsByLastSecond.isEmpty();
    }

    /** The incidents for which it may be an unlinked write. */
    Stream<String> incidentsOf(StoredMemory memory) {
        NavigableMap<Long, List<String>> incidents = incidentsByLastSecond.get(
                new Caller(memory.writer(), memory.session().subject()));
        return incidents == null || !UnlinkedWrite.isWordedByModel(memory)
                ? Stream.empty()
                : incidents.tailMap(memory.at().getEpochSecond()).values().stream()
                        .flatMap(List::stream);
    }
}
