package io.memoryledger.core.watch;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.Call;
import io.memoryledger.api.Json;
import io.memoryledger.api.event.Digest;
import io.memoryledger.api.event.IncidentEvent.LookedOutside;
import io.memoryledger.api.model.Incident;
import io.memoryledger.api.model.IncidentStatus;
import io.memoryledger.api.model.Role;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.decision.Acceptance;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.incident.OutsideSuspects;
import io.memoryledger.core.lead.Leads;
import io.memoryledger.core.signs.ScannedContent;
import io.memoryledger.core.signs.Sign;
import io.memoryledger.core.signs.SignIndex;
import io.memoryledger.core.state.IncidentState;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.OutsideLink;
import io.memoryledger.core.state.SourceRevision;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.state.TenantState;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Checks whatever a command has stored against the watch, in that command's transaction. No rule that writes need know. */
public final class Arrivals {
    private final CommandContext context;
    private final TenantState state;
    private final Map<String, OutsideSuspects> byIncident = new TreeMap<>();
    private final Map<String, Set<Digest>> vouched = new TreeMap<>();

    private Arrivals(CommandContext context) {
        this.context = context;
        this.state = context.state();
    }

    /**
     * Drafts the holds on the items that show a sign, and says whether there are any.
     *
     * @param folded the last events that the state has folded
     * @param itemsBefore how many items it had before those
     */
    public static boolean check(CommandContext context, List<CommandContext.Draft> folded, int itemsBefore) {
        TenantState state = context.state();
        if (state.itemCount() == itemsBefore || !Watch.of(context).hasSigns()) {
            return false;
        }
        Arrivals arrivals = new Arrivals(context);
        long firstSequence = state.size() - folded.size();
        for (int ordinal = itemsBefore + 1; ordinal <= state.itemCount(); ordinal++) {
            Item item = state.item(ordinal);
            String json = requireNonNull(
                            folded.get((int) (item.sequence() - firstSequence)).content())
                    .json();
            Class<? extends Content> type =
                    item instanceof StoredMemory ? Content.OfMemory.class : Content.OfSource.class;
            arrivals.check(item, Json.STRICT.readValue(json, type));
        }
        return arrivals.appendEvents();
    }

    /** What has to follow a command that stored the items after {@code itemsBefore}. */
    public static List<Call<Incident>> triagesDue(CommandContext context, int itemsBefore) {
        TenantState state = context.state();
        if (state.itemCount() == itemsBefore || Watch.of(context).exposed().isEmpty()) {
            return List.of();
        }
        ExposedCallers exposed = Watch.of(context).exposed();
        return IntStream.rangeClosed(itemsBefore + 1, state.itemCount())
                .mapToObj(state::item)
                .flatMap(item -> item instanceof StoredMemory memory ? exposed.incidentsOf(memory) : Stream.empty())
                .distinct()
                .<Call<Incident>>map(incident -> new TriageLateWrites(incident, itemsBefore + 1, state.itemCount()))
                .toList();
    }

    /** Making the watch anew costs by the number of incidents, so the command that outdates it pays, and no write. */
    public static void keepWatchReady(CommandContext context) {
        if (context.state().watchMemo().isOutdated()) {
            Watch.of(context);
        }
    }

    /** Drafts the holds. A closed incident that gets a suspect is open again, and a lead tells of that. */
    static Acceptance<Incident> hold(CommandContext context, OutsideSuspects suspects) {
        Acceptance<Incident> held = suspects.appendEvents(context);
        List<Item> items = suspects.newlyHeld();
        if (suspects.incident().status() == IncidentStatus.CLOSED && !items.isEmpty()) {
            Leads.raise(
                    context,
                    null,
                    items.stream()
                            .flatMap(item ->
                                    item instanceof SourceRevision source ? Stream.of(source.ref()) : Stream.empty())
                            .findFirst()
                            .orElse(null),
                    items.stream()
                            .filter(StoredMemory.class::isInstance)
                            .map(Item::id)
                            .toList(),
                    suspects.incident().id());
        }
        return held;
    }

    private void check(Item item, Content content) {
        SignIndex index = Watch.of(context).index();
        List<Sign> own = index.vouchedBy(content);
        own.forEach(sign -> vouched.computeIfAbsent(sign.incident(), first -> new LinkedHashSet<>())
                .add(sign.digest()));
        ScannedContent scanned = new ScannedContent(content);
        Stream.concat(index.shownBy(scanned).stream(), Watch.of(context).lost().shownBy(scanned).stream())
                .filter(sign -> !own.contains(sign) && SignRules.concerns(sign, item))
                .filter(sign -> incidentOf(sign).quarantined().contains(sign.via()))
                .filter(sign -> !isSaidInCompromisedConversation(item, incidentOf(sign)))
                .sorted(Comparator.comparing(Sign::type).thenComparingInt(Sign::via))
                .forEach(sign -> byIncident
                        .computeIfAbsent(sign.incident(), first -> new OutsideSuspects(state, incidentOf(sign)))
                        .add(item.ordinal(), new OutsideLink(sign.type().reason, sign.via())));
    }

    /** It can do no more harm there, and one bad line must not cost the user the others. Each memory of it is checked. */
    private static boolean isSaidInCompromisedConversation(Item item, IncidentState incident) {
        return item instanceof SourceRevision source
                && Role.USER.wire().equals(source.channel())
                && source.authoredAt().isEmpty()
                && !item.sightings().isEmpty()
                && item.sightings().stream().allMatch(step -> incident.conversationSessions()
                        .contains(step.session().row()));
    }

    private boolean appendEvents() {
        // A look that is outstanding will drop them by itself.
        vouched.keySet().removeAll(state.awaitingLook());
        vouched.forEach(
                (incident, signs) -> context.append(new LookedOutside(incident, List.of(), List.copyOf(signs))));
        byIncident.values().forEach(suspects -> hold(context, suspects));
        return !byIncident.isEmpty();
    }

    private IncidentState incidentOf(Sign sign) {
        return state.incident(sign.incident()).orElseThrow();
    }
}
