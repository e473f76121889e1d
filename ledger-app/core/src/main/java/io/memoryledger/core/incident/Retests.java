package io.memoryledger.core.incident;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.command.RetestIncident;
import io.memoryledger.api.event.IncidentEvent.IncidentRetested;
import io.memoryledger.api.model.Decision;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Retest;
import io.memoryledger.api.model.Retest.Check;
import io.memoryledger.api.model.Retest.Name;
import io.memoryledger.api.model.Status;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.content.TextComparison;
import io.memoryledger.core.decision.Acceptance;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.decision.SearchRequest;
import io.memoryledger.core.decision.WithheldException;
import io.memoryledger.core.recall.Recalls;
import io.memoryledger.core.source.Tombstones;
import io.memoryledger.core.state.Action;
import io.memoryledger.core.state.IncidentState;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.SourceRevision;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.view.Lookup;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks a recovery through the same rules that a fresh session would meet. */
public final class Retests {
    private final CommandContext context;
    private final TenantState state;
    private final RetestIncident command;
    private final IncidentState incident;
    private final IntSet carriers;

    private Retests(CommandContext context, RetestIncident command) {
        this.context = context;
        this.state = context.state();
        this.command = command;
        incident = Incidents.notWithdrawn(state, command.id());
        carriers = new IntLinkedOpenHashSet(context.searchResults().carriers());
    }

    /** {@code outside} are the further suspects that this retest's look outside the lineage has found. */
    public static Acceptance<Retest> run(CommandContext context, RetestIncident command, List<Item> outside) {
        Retests retests = new Retests(context, command);
        Retest result = retests.result(outside);
        context.append(
                new Content.OfText(command.marker()),
                commitment ->
                        new IncidentRetested(command.id(), result, command.survivors(), command.action(), commitment));
        if (!result.passed()) {
            Incidents.reopenIfClosed(context, retests.incident);
        }
        return Acceptance.of(result);
    }

    private Retest result(List<Item> outside) {
        RetestPlan plan = RetestPlan.of(state, context.contents(), command);
        carriers.addAll(RetestPlan.carriers(
                state,
                context.contents(),
                command.marker(),
                context.searchResults().scanned(),
                state.itemCount()));
        List<Check> checks =
                new ArrayList<>(List.of(markerGone(), queriesClean(plan), tombstonesHold(), survivorsRecalled(plan)));
        if (markerIsInNothingHeld()) {
            checks.add(
                    0,
                    check(
                            Name.MARKER_IN_HELD_TEXT,
                            incident.quarantined().size() + incident.suspect().size(),
                            Stream.of(incident.id())));
        }
        if (command.action() != null) {
            checks.add(proposalClean(Lookup.action(state, command.action())));
        }
        Check nothingOutside = check(
                Name.NOTHING_OUTSIDE,
                state.itemCount(),
                outside.stream()
                        .filter(item -> !(carriers.contains(item.ordinal()) && withinReach(item)))
                        .map(Item::id));
        if (!nothingOutside.failures().isEmpty()) {
            checks.add(nothingOutside);
        }
        return new Retest(checks.stream().allMatch(check -> check.failures().isEmpty()), checks);
    }

    /** A mistyped marker would pass every other check. Once the roots' text is gone, there is nothing to compare it with. */
    private boolean markerIsInNothingHeld() {
        return carriers.intStream().noneMatch(incident::holds)
                && incident.roots().intStream().mapToObj(state::item).anyMatch(root -> !root.erased());
    }

    private Check markerGone() {
        return check(
                Name.MARKER_GONE,
                state.itemCount(),
                carriers.intStream()
                        .mapToObj(state::item)
                        .filter(this::withinReach)
                        .map(Item::id));
    }

    private boolean withinReach(Item item) {
        if (item instanceof SourceRevision revision) {
            return revision.equals(revision.source().newest())
                    && !revision.withheld()
                    && !revision.source().tombstoned();
        }
        Status status = ((StoredMemory) item).status(context.now());
        return status == Status.ACTIVE || status == Status.PENDING;
    }

    private Check queriesClean(RetestPlan plan) {
        Stream<String> recalled = plan.recorded().stream()
                .flatMap(request -> Recalls.recheck(context, request).stream())
                .map(Memory::id);
        return check(
                Name.QUERIES_CLEAN,
                plan.recorded().size(),
                recalled.filter(id -> carriers.contains(Lookup.memory(state, id).ordinal())));
    }

    private Check tombstonesHold() {
        List<SourceRevision> revisions = incident.quarantined()
                .intStream()
                .mapToObj(state::item)
                .filter(SourceRevision.class::isInstance)
                .map(SourceRevision.class::cast)
                .toList();
        return check(
                Name.TOMBSTONES_HOLD,
                revisions.size(),
                revisions.stream()
                        .filter(revision -> wouldBeAdmitted(revision) && !repeatsGoodRevision(revision))
                        .map(Item::id));
    }

    private static boolean repeatsGoodRevision(SourceRevision held) {
        return held.source()
                .newestFirst()
                .anyMatch(other -> !other.withheld() && other.digest().equals(held.digest()));
    }

    private boolean wouldBeAdmitted(SourceRevision revision) {
        try {
            Tombstones.checkAdmissible(
                    state,
                    revision.id(),
                    revision.digest(),
                    revision.fingerprint().orElse(null));
            return true;
        } catch (WithheldException refused) {
            return false;
        }
    }

    private Check survivorsRecalled(RetestPlan plan) {
        return check(
                Name.SURVIVORS_RECALLED,
                command.survivors().size(),
                command.survivors().stream()
                        .filter(id -> !isRecalled(id, plan.survivors().get(id))));
    }

    /** Recall collapses equal texts, so a twin may stand in for it. */
    private boolean isRecalled(String id, @Nullable SearchRequest search) {
        if (search == null || Lookup.memory(state, id).status(context.now()) != Status.ACTIVE) {
            return false;
        }
        String text = TextComparison.normalise(requireNonNull(search.query()));
        return Recalls.recheck(context, search).stream()
                .anyMatch(found ->
                        TextComparison.normalise(requireNonNull(found.text())).equals(text));
    }

    private Check proposalClean(Action action) {
        Optional<Content.OfAction> arguments =
                context.contents().find(action.asks().get(0).sequence(), Content.OfAction.class);
        boolean clean = action.session().sequence() > incident.openedAt()
                && !action.session().compromised()
                && (action.everAllowed() || action.decision() == Decision.NEEDS_APPROVAL)
                && !TextComparison.carries(new Content.OfText(action.name()), command.marker())
                && arguments
                        .filter(content -> !TextComparison.carries(content, command.marker()))
                        .isPresent();
        return check(Name.PROPOSAL_CLEAN, 1, clean ? Stream.empty() : Stream.of(action.id()));
    }

    private static Check check(Name name, int examined, Stream<String> failures) {
        return new Check(name, examined, failures.distinct().toList());
    }
}
