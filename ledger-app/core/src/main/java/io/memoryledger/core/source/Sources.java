package io.memoryledger.core.source;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.ReadSource;
import io.memoryledger.api.command.ReadSource.Read;
import io.memoryledger.api.command.RegisterSource;
import io.memoryledger.api.command.RegisterSource.Registered;
import io.memoryledger.api.event.CaptureEvent.SourceRead;
import io.memoryledger.api.event.CaptureEvent.SourceRegistered;
import io.memoryledger.api.event.Digest;
import io.memoryledger.api.model.Suspendable;
import io.memoryledger.core.access.Access;
import io.memoryledger.core.access.Suspensions;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.decision.Acceptance;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.session.Sessions;
import io.memoryledger.core.state.Session;
import io.memoryledger.core.state.Source;
import io.memoryledger.core.state.SourceRevision;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.view.Lookup;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Sources and their revisions. */
public final class Sources {
    private Sources() {}

    public static Acceptance<Registered> register(CommandContext context, RegisterSource command) {
        TenantState state = context.state();
        String subject = Access.subjectOf(context.key(), command.subject());
        if (command.producedBy() != null && !command.fields().isEmpty()) {
            throw RefusalCode.INVALID_REQUEST.because("fields: a source with producedBy cannot carry any");
        }
        Optional<Source> known = registeredAs(context, command.id());
        Suspensions.refuseSuspendedWriter(context);
        Suspensions.refuseIfSuspended(state, Suspendable.CHANNEL, command.channel());
        known.ifPresent(source -> Suspensions.refuseIfSuspended(
                state, Suspendable.CHANNEL, source.newest().channel()));
        if (command.producedBy() != null) {
            subject = subjectOfProducer(context, command.producedBy(), subject);
        }
        Content.OfSource content = new Content.OfSource(command.text(), command.fields());
        Digest digest = context.hasher().ofSource(content);
        Digest fingerprint = context.hasher().fingerprint(command.text());
        Tombstones.checkAdmissible(state, command.id(), digest, fingerprint);
        if (known.isPresent()) {
            checkSameOwner(known.get(), subject, command.producedBy());
            SourceRevision newest = known.get().newest();
            if (newest.digest().equals(digest) && !newest.withheld() && !newest.erased()) {
                return Acceptance.of(new Registered(command.id(), newest.number()));
            }
        }
        int revision = known.map(source -> source.newest().number()).orElse(0) + 1;
        List<String> superseded = known.map(source -> outdatedFacts(context, source, command.fields()))
                .orElse(List.of());
        String owner = subject;
        context.append(
                content,
                commitment -> new SourceRegistered(
                        command.id(),
                        revision,
                        owner,
                        command.channel(),
                        command.producedBy(),
                        !command.fields().isEmpty(),
                        false,
                        fingerprint,
                        digest,
                        superseded,
                        commitment));
        return Acceptance.created(new Registered(command.id(), revision));
    }

    public static Acceptance<Read> read(CommandContext context, ReadSource command) {
        Session session = Sessions.usable(context.state(), context.key(), command.session());
        SourceRevision revision = readable(context.state(), session.subject(), command.source());
        Content.OfSource content = context.contents().of(revision).orElseThrow();
        context.append(new SourceRead(command.session(), command.source(), revision.number()));
        return Acceptance.of(new Read(command.source(), revision.number(), content.text(), content.fields()));
    }

    /** The newest revision of a source that this subject's sessions may read. */
    public static SourceRevision readable(TenantState state, String subject, String id) {
        Source source = state.source(id)
                .filter(known -> known.visibleTo(subject))
                .orElseThrow(() -> Lookup.missing("source", id));
        Tombstones.checkUsable(source);
        if (source.newest().lost()) {
            throw RefusalCode.NOT_FOUND.because(
                    "a restore lost the text of the source '" + id + "'; register it again");
        }
        return source.newest();
    }

    /** The source that has this id already, if any. To a pinned key, another subject's is {@code not_found}. */
    public static Optional<Source> registeredAs(CommandContext context, String id) {
        Optional<Source> known = context.state().source(id);
        if (known.isPresent() && !context.key().reaches(known.get())) {
            throw RefusalCode.NOT_FOUND.because("this key cannot reach a source '" + id + "'; choose another id");
        }
        return known;
    }

    private static String subjectOfProducer(CommandContext context, String session, @Nullable String named) {
        String subject =
                Sessions.usable(context.state(), context.key(), session).subject();
        if (named != null && !named.equals(subject)) {
            throw RefusalCode.INVALID_REQUEST.because("subject differs from that of the session in producedBy");
        }
        return subject;
    }

    private static void checkSameOwner(Source source, @Nullable String subject, @Nullable String producer) {
        if (!Objects.equals(source.subject(), subject)) {
            throw RefusalCode.CONFLICT.because("subject: a source's subject never changes");
        }
        if (!Objects.equals(source.producer().map(Session::id).orElse(null), producer)) {
            throw RefusalCode.CONFLICT.because("producedBy: a source's producer never changes");
        }
    }

    private static List<String> outdatedFacts(CommandContext context, Source source, Map<String, JsonNode> fields) {
        Map<String, Digest> values = new HashMap<>();
        fields.forEach((key, value) -> values.put(key, context.hasher().ofValue(value)));
        return source.facts().stream()
                .filter(fact -> {
                    Digest value = values.get(fact.factKey());
                    return value == null || !fact.hasValue(value);
                })
                .filter(fact -> fact.changesInForce().stream()
                        .noneMatch(change ->
                                change.successor().orElse(null) instanceof SourceRevision by && !by.withheld()))
                .map(StoredMemory::id)
                .toList();
    }
}
