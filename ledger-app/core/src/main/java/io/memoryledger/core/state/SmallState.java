package io.memoryledger.core.state;

import io.memoryledger.api.event.SequenceRange;
import io.memoryledger.api.model.Policy;
import io.memoryledger.api.model.Suspendable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The part of the state that stays small, and is kept as plain objects. A snapshot holds it as JSON. */
final class SmallState {
    String tenant = "";
    String log = "";
    Instant lastEventAt = Instant.EPOCH;
    List<SequenceRange> lostText = new ArrayList<>();
    Policy policy = Policy.INITIAL;
    JobQueues jobs = new JobQueues();

    @Nullable
    StoredModel model;

    Map<String, Key> keys = new LinkedHashMap<>();
    Map<String, IncidentState> incidents = new LinkedHashMap<>();

    /** The incidents whose quarantine has changed since they last looked outside their lineage. */
    Set<String> awaitingLook = new LinkedHashSet<>();

    /** The newest incident for each digest of roots. */
    Map<Long, String> incidentByRoots = new TreeMap<>();

    /** For each target, the suspended names with the sequences of their suspensions. */
    Map<Suspendable, Map<String, Long>> suspensions = new EnumMap<>(Suspendable.class);

    /** How many quarantines hold each fingerprint. */
    Map<Long, Integer> quarantinedTexts = new TreeMap<>();
}
