package io.memoryledger.core.watch;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.OpenIncident;
import io.memoryledger.api.command.RetestIncident;
import io.memoryledger.api.event.Digest;
import io.memoryledger.api.event.IncidentEvent.LookedOutside;
import io.memoryledger.api.event.WatchedSign;
import io.memoryledger.api.model.Incident;
import io.memoryledger.api.model.Retest;
import io.memoryledger.core.decision.Acceptance;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.incident.Incidents;
import io.memoryledger.core.incident.OutsideSuspects;
import io.memoryledger.core.incident.Retests;
import io.memoryledger.core.signs.HeldSigns;
import io.memoryledger.core.signs.LostSigns;
import io.memoryledger.core.signs.Sign;
import io.memoryledger.core.signs.SignSearch;
import io.memoryledger.core.state.IncidentState;
import io.memoryledger.core.state.OutsideLink;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One look at all of a tenant's items for an incident: it finds the suspects, and settles which signs to watch for. */
public final class OutsideLook {
    private final CommandContext context;
    private final OutsideSuspects suspects;
    private final Map<Digest, WatchedSign> watched = new LinkedHashMap<>();

    private OutsideLook(CommandContext context, OutsideSuspects suspects, @Nullable String marker) {
        this.context = context;
        this.suspects = suspects;
        HeldSigns.Basis basis = basisOf(suspects, marker);
        SignSearch search = context.searchResults()
                .signs()
                .filter(prepared -> prepared.signsOf(basis).isPresent())
                .orElseThrow(() -> RefusalCode.UNAVAILABLE.because(
                        "the incident changed while this call was being prepared; send it again"))
                .upToDate(context);
        SignRules rules = new SignRules(suspects);
        HeldSigns signs = search.signsOf(basis).orElseThrow();
        for (Sign sign : signs.all()) {
            if (!rules.isCommon(sign, search)) {
                watched.put(sign.digest(), signs.stored(sign));
                search.carriersOf(sign)
                        .intStream()
                        .filter(item -> SignRules.concerns(sign, context.state().item(item)))
                        .forEach(item -> suspects.add(item, new OutsideLink(sign.type().reason, sign.via())));
            }
        }
        suspects.addUnlinkedWrites(write -> true, context.searchResults().triage());
    }

    /** What to search for before the command is queued. {@code marker} is that of a retest to come. */
    static HeldSigns.Basis basisOf(OutsideSuspects suspects, @Nullable String marker) {
        return HeldSigns.Basis.of(suspects.incident(), suspects.roots(), suspects.quarantined(), marker);
    }

    public static Acceptance<Incident> look(CommandContext context, LookOutside command) {
        return of(context, command.incident(), null).appendEvents();
    }

    /** A dry run shows what the look after a real one would add to its reply. */
    public static Acceptance<Incident> open(CommandContext context, OpenIncident command) {
        if (!command.dryRun() || context.searchResults().signs().isEmpty()) {
            return Incidents.open(context, command);
        }
        OutsideSuspects suspects = OutsideSuspects.ifOpened(context.state(), context.hasher(), command);
        return Acceptance.of(new OutsideLook(context, suspects, null).suspects.dryRun());
    }

    /** A retest always looks, so no incident closes with a look outstanding. */
    public static Acceptance<Retest> retest(CommandContext context, RetestIncident command) {
        OutsideLook look = of(context, command.id(), command.marker());
        Acceptance<Retest> result = Retests.run(context, command, look.suspects.newlyHeld());
        look.appendEvents();
        return result;
    }

    private static OutsideLook of(CommandContext context, String id, @Nullable String marker) {
        IncidentState incident = Incidents.notWithdrawn(context.state(), id);
        return new OutsideLook(context, new OutsideSuspects(context.state(), incident), marker);
    }

    private Acceptance<Incident> appendEvents() {
        IncidentState incident = suspects.incident();
        Set<WatchedSign> known = incident.watched().collect(Collectors.toSet());
        List<WatchedSign> added =
                watched.values().stream().filter(sign -> !known.contains(sign)).toList();
        List<Digest> dropped = incident.watched()
                .filter(sign ->
                        !watched.containsKey(sign.digest()) && !LostSigns.includes(context.state(), incident, sign))
                .map(WatchedSign::digest)
                .toList();
        if (!added.isEmpty()
                || !dropped.isEmpty()
                || context.state().awaitingLook().contains(incident.id())) {
            context.append(new LookedOutside(incident.id(), added, dropped));
        }
        return Arrivals.hold(context, suspects);
    }
}
