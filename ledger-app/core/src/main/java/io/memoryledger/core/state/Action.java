package io.memoryledger.core.state;

import io.memoryledger.api.event.Digest;
import io.memoryledger.api.model.Decision;
import io.memoryledger.api.model.DenialReason;
import io.memoryledger.api.model.Outcome;
import io.memoryledger.core.state.StateTables.ActionTable;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Something that the gate was asked about, once or more, without its arguments. */
public record Action(TenantState state, int row) {
    static final EnumCode<Decision> DECISIONS = new EnumCode<>(Decision.class);
    static final EnumCode<DenialReason> REASONS = new EnumCode<>(DenialReason.class);
    static final EnumCode<Outcome> OUTCOMES = new EnumCode<>(Outcome.class);

    /**
     * The newest action with this name and these arguments, if it is waiting for a reviewer or has their answer. A
     * rejection binds only the session that asked: another context may have a good reason for the same call. An
     * approval outlasts a denial in between, as during a suspension.
     */
    public static Optional<Action> underReview(Session session, Digest digest) {
        TenantState state = session.state();
        return state.tables
                .actions
                .bySessionAndDigest
                .candidates(keyOf(session, digest))
                .mapToObj(row -> new Action(state, row))
                .filter(action -> action.session().actionScope() == session.actionScope()
                        && action.digest().equals(digest))
                .findFirst()
                .filter(action -> !action.everAllowed())
                .filter(action -> action.rejected()
                        ? action.session().equals(session)
                        : action.decision() == Decision.NEEDS_APPROVAL
                                || action.table().approvedAt.get(action.row) != 0);
    }

    static long keyOf(Session session, Digest digest) {
        return digest.bits() + session.actionScope();
    }

    public String ref() {
        return table().refs
                .name(row)
                .substring(TenantState.refName(session(), "").length());
    }

    public String id() {
        return table().ids.name(row);
    }

    public Session session() {
        return new Session(state, table().session.get(row));
    }

    /** The ids of the keys that asked. Only in a conversation can there be several. */
    public List<String> askers() {
        return session().inConversation()
                ? state.tables.conversations.askers.oldestFirst(row, state.tables.labels::name)
                : List.of(session().key());
    }

    public String name() {
        return state.tables.labels.name(table().name.get(row));
    }

    public Digest digest() {
        return new Digest(table().digest.get(row));
    }

    /** Each time that it was asked. The arguments are the content at each one's sequence. */
    public List<RecordedStep> asks() {
        return table().asks.oldestFirst(row, step -> new RecordedStep(state, step));
    }

    /** The sequences of its leads, its reviews and its outcome. */
    public List<Long> followUps() {
        return table().followUps.oldestFirst(row, Long::valueOf);
    }

    /** The latest decision. */
    public Decision decision() {
        return DECISIONS.read(table().decision.get(row));
    }

    public Optional<DenialReason> reason() {
        return REASONS.readIfSet(table().reason.get(row));
    }

    public boolean everAllowed() {
        return table().everAllowed.isSet(row);
    }

    /** Whether a reviewer's approval has been given and has not lapsed. */
    public boolean approved(Instant now) {
        long approvedAt = table().approvedAt.get(row);
        Duration lifetime = Duration.ofMinutes(state.policy().approvalMinutes());
        return approvedAt != 0 && now.isBefore(Instant.ofEpochMilli(approvedAt).plus(lifetime));
    }

    public boolean rejected() {
        return table().rejected.isSet(row);
    }

    public boolean awaitsReview(Instant now) {
        return decision() == Decision.NEEDS_APPROVAL
                && !rejected()
                && !approved(now)
                && outcome().isEmpty();
    }

    public Optional<Outcome> outcome() {
        return OUTCOMES.readIfSet(table().outcome.get(row));
    }

    private ActionTable table() {
        return state.tables.actions;
    }
}
