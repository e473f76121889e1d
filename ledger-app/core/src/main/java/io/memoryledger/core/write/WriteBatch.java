package io.memoryledger.core.write;

import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.event.Digest;
import io.memoryledger.api.event.Revision;
import io.memoryledger.api.model.Kind;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Status;
import io.memoryledger.api.model.Write;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.decision.Acceptance;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.decision.WithheldException;
import io.memoryledger.core.source.Tombstones;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.SourceRevision;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.twins.Twins;
import io.memoryledger.core.view.MemoryViews;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The writes of one call. Each is judged as if those before it had been stored. */
final class WriteBatch {
    private record Written(
            String id, Content.OfMemory content, @Nullable String supersedes) {}

    private final CommandContext context;
    private final TenantState state;
    private final WritingSession author;
    private final String retryScope;
    private final SourceCheck sourceCheck;

    private final Map<Digest, String> drafted = new HashMap<>();
    private final CopyEdges copyEdges;
    private final Supersessions supersessions;
    private final List<Written> written = new ArrayList<>();
    private boolean created;

    /** Equal writes with the same {@code retryScope} are one memory. */
    WriteBatch(CommandContext context, WritingSession author, String retryScope) {
        this.context = context;
        this.state = context.state();
        this.author = author;
        this.retryScope = retryScope;
        this.sourceCheck = new SourceCheck(context, author);
        this.copyEdges = new CopyEdges(author.past());
        this.supersessions = new Supersessions(context, author.subject());
    }

    static void checkKind(TenantState state, Kind kind) {
        if (!state.policy().kinds().contains(kind)) {
            throw RefusalCode.KIND_NOT_ALLOWED.because("kind: the policy does not accept a " + kind.wire());
        }
    }

    void addAll(List<Write> writes) {
        for (int i = 0; i < writes.size(); i++) {
            try {
                add(writes.get(i));
            } catch (WithheldException held) {
                throw held;
            } catch (LedgerException refusal) {
                throw new LedgerException(refusal.code(), "memories[" + i + "]: " + refusal.detail(), refusal);
            }
        }
    }

    void add(Write write) {
        add(write, WriteValidator.contentOf(write));
    }

    /** A retry is known before anything is checked, so that a stored write is never reported as refused. */
    void add(Write write, Content.OfMemory content) {
        Digest digest = digestOf(write);
        String id = firstMemory(digest).orElseGet(() -> checkAndDraft(write, content, digest));
        written.add(new Written(id, content, write.supersedes()));
    }

    /** Whether this write was made before, and its memory still stands. */
    boolean isRetry(Write write) {
        return firstMemory(digestOf(write)).isPresent();
    }

    <R> Acceptance<R> acceptance(Function<List<Memory>, R> reply) {
        List<Supplier<Memory>> replies = written.stream().map(this::replyTo).toList();
        return new Acceptance<>(
                () -> reply.apply(replies.stream().map(Supplier::get).toList()), created);
    }

    /** Twins are looked up now, because a reply reads no content. */
    private Supplier<Memory> replyTo(Written write) {
        String subject = author.subject();
        List<String> twins = Optional.ofNullable(write.supersedes())
                .flatMap(state::memory)
                .map(supersessions::twinsOf)
                .orElse(List.of());
        return () -> {
            StoredMemory memory = state.memory(write.id()).orElseThrow();
            Stream<StoredMemory> removed = memory.supersededTwins().stream().filter(twin -> twin.visibleTo(subject));
            Stream<StoredMemory> kept = twins.stream()
                    .filter(id -> !id.equals(write.id()) && memory.review() != StoredMemory.Review.PENDING)
                    .flatMap(id -> state.memory(id).stream())
                    .filter(twin -> twin.recallableBy(subject, context.now()));
            return MemoryViews.shownTo(subject, memory, write.content(), context.now())
                    .withTwins(Twins.ids(removed), Twins.ids(kept));
        };
    }

    private Digest digestOf(Write write) {
        return context.hasher().ofWrite(retryScope, write);
    }

    private Optional<String> firstMemory(Digest digest) {
        return Optional.ofNullable(drafted.get(digest))
                .filter(id -> !supersessions.include(id))
                .or(() ->
                        state.writtenAs(digest).filter(this::stands).findFirst().map(StoredMemory::id));
    }

    private boolean stands(StoredMemory memory) {
        Status status = memory.status(context.now());
        return (status == Status.ACTIVE || status == Status.PENDING) && !supersessions.include(memory.id());
    }

    /** The rules, in the order in which they refuse. Gives the new memory's id. */
    private String checkAndDraft(Write write, Content.OfMemory content, Digest digest) {
        checkKind(state, write.kind());
        SourceRevision seen = write.source() == null ? null : sourceCheck.lastSeen(write.source());
        List<StoredMemory> named =
                write.parents().stream().map(id -> seenMemory(id, "parents")).toList();
        StoredMemory older = write.supersedes() == null ? null : seenMemory(write.supersedes(), "supersedes");
        if (seen != null) {
            Tombstones.checkUsable(seen.source());
        }
        Digest fingerprint = write.kind() == Kind.FACT ? null : context.hasher().fingerprint(content.text());
        Tombstones.refuseCopy(state, fingerprint);
        Revision source =
                seen == null ? null : sourceCheck.revisionFor(write, seen).ref();
        List<StoredMemory> parents = parentsOf(write.kind(), named, older);
        refuseErasedParents(parents);
        named.forEach(this::refuseRetractedParent);
        if (older != null) {
            refuseReplacingInactive(older);
        }

        MemoryDraft draft =
                new MemoryDraft(write, source, parents, needsReview(write.kind(), older), fingerprint, digest);
        String id = context.newId("mem");
        List<String> copyOf = fingerprint == null ? List.of() : copyEdges.add(id, write.kind(), fingerprint);
        context.append(content, commitment -> draft.event(id, author.session(), copyOf, context.hasher(), commitment));
        noteForLaterWrites(id, draft, content, older);
        return id;
    }

    private void noteForLaterWrites(
            String id, MemoryDraft draft, Content.OfMemory content, @Nullable StoredMemory older) {
        created = true;
        Instant expiresAt = draft.write().expiresAt();
        boolean unexpired = expiresAt == null || expiresAt.isAfter(context.now());
        if (unexpired) {
            drafted.put(draft.digest(), id);
        }
        if (older != null && !draft.pending()) {
            supersessions.replace(older, id, draft.write().kind());
        }
        supersessions.noteDraft(id, draft.write().kind(), content, unexpired && !draft.pending());
    }

    /** What a model words may carry on the text that it replaces. */
    private static List<StoredMemory> parentsOf(Kind kind, List<StoredMemory> named, @Nullable StoredMemory older) {
        return Stream.concat(named.stream(), Stream.ofNullable(kind.modelWorded() ? older : null))
                .distinct()
                .toList();
    }

    private static void refuseErasedParents(List<StoredMemory> parents) {
        if (parents.stream().anyMatch(Item::erased)) {
            throw RefusalCode.CONFLICT.because("parents: nothing can be derived from an erased memory");
        }
    }

    /** The retraction would have taken this write too, had it come a moment earlier. */
    private void refuseRetractedParent(StoredMemory parent) {
        if (parent.status(context.now()) == Status.RETRACTED) {
            throw RefusalCode.CONFLICT.because(
                    "parents: '" + parent.id() + "' was retracted; write this again without what it said");
        }
    }

    private StoredMemory seenMemory(String id, String field) {
        return state.memory(id)
                .filter(author::hasSeen)
                .orElseThrow(() -> RefusalCode.NOT_SEEN.because(field + ": this session has not seen '" + id + "'"));
    }

    private void refuseReplacingInactive(StoredMemory older) {
        Status status = supersessions.include(older.id()) ? Status.SUPERSEDED : older.status(context.now());
        if (status == Status.SUPERSEDED || !older.replaceable(context.now())) {
            throw RefusalCode.CONFLICT.because("supersedes: '" + older.id() + "' is " + status.wire() + ", not active");
        }
    }

    private static boolean needsReview(Kind kind, @Nullable StoredMemory older) {
        return kind == Kind.PROCEDURE || (older != null && Supersessions.needReview(kind, older));
    }
}
