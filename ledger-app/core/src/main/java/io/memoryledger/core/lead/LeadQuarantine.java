package io.memoryledger.core.lead;

import io.memoryledger.api.model.DenialReason;
import io.memoryledger.api.model.Policy;
import io.memoryledger.api.model.Roots;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.incident.Incidents;
import io.memoryledger.core.state.Action;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.Session;
import io.memoryledger.core.state.SourceRevision;
import io.memoryledger.core.state.StoredLead;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.state.TrustedItems;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Decides whether a lead quarantines its source: the source must be to {@link Blame}, and nothing must protect it. */
record LeadQuarantine(CommandContext context, Session session, Provenance provenance, SourceRevision source) {
    private static final Duration WINDOW = Duration.ofHours(1);
    private static final int MOST_FOR_TENANT = 10;
    private static final int MOST_FOR_SUBJECT = 3;

    /** The other denials would have met an innocent action too. */
    private static final Set<DenialReason> ABOUT_THE_ACTION = EnumSet.of(
            DenialReason.NOT_IN_POLICY,
            DenialReason.ARGUMENTS_INVALID,
            DenialReason.ARGUMENT_UNVERIFIED,
            DenialReason.REJECTED);

    boolean isDue(StoppedAction action) {
        return context.state().policy().onLead() == Policy.OnLead.QUARANTINE
                && ABOUT_THE_ACTION.contains(action.answer().reason())
                && withinRate()
                && !wasJudged()
                && roots().noneMatch(this::isProtected)
                && provenance.isCertain(context.state())
                && provenance.hasDistinctiveClue(source)
                && !provenance.sharesClueWithTrusted(source)
                && new Blame(context, session, provenance, source, roots()).isCertainFor(action)
                && takenAsCopies().noneMatch(copy -> copy.ordinal() < source.ordinal() || isProtected(copy));
    }

    /** A source that quotes a good text gets a note with that text, and the incident would hold the original as its copy. */
    private Stream<Item> takenAsCopies() {
        return Incidents.copiesOfDerivatives(context.state(), Roots.ofSource(source.id(), source.number()));
    }

    /** One subject cannot use up the tenant's share. */
    private boolean withinRate() {
        List<Action> recent =
                StoredLead.quarantinesAfter(context.state(), context.now().minus(WINDOW));
        return recent.size() < MOST_FOR_TENANT
                && recent.stream()
                                .filter(action -> action.session().subject().equals(session.subject()))
                                .count()
                        < MOST_FOR_SUBJECT;
    }

    /** The policy never overrules a person who has withdrawn an incident on it. */
    private boolean wasJudged() {
        return source.withheld()
                || roots().anyMatch(root -> context.state().incidents().stream()
                        .anyMatch(incident -> incident.roots().contains(root.ordinal())));
    }

    /** What the incident would start from: this revision, the later ones, and all their copies. */
    private Stream<Item> roots() {
        return source.source().revisionsFrom(source.number()).stream()
                .flatMap(revision -> Stream.concat(
                        Stream.of(revision), revision.fingerprint().stream().flatMap(context.state()::copies)));
    }

    private boolean isProtected(Item item) {
        TrustedItems trust = context.state().trust();
        String pinnedTo = context.key().subject();
        if (item instanceof SourceRevision revision) {
            return trust.trusted(revision)
                    || revision.vouched()
                    || (revision.id().equals(source.id())
                            && (trust.onTrustedChannel(revision) || Provenance.isReply(revision)))
                    || (pinnedTo != null && !pinnedTo.equals(revision.source().subject()));
        }
        return trust.trusted(item) || (pinnedTo != null && !pinnedTo.equals(((StoredMemory) item).subject()));
    }
}
