package io.memoryledger.core.write;

import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.event.Digest;
import io.memoryledger.api.event.Revision;
import io.memoryledger.api.model.Kind;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Scope;
import io.memoryledger.api.model.Status;
import io.memoryledger.api.model.Trust;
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
import io.memoryledger.core.view.MemoryViews;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The writes of one call. Each is judged as if those before it had been stored. */
final class WriteBatch {
    private final CommandContext context;
    private final TenantState state;
    private final WritingSession author;
    private final String retryScope;
    private final SourceCheck sourceCheck;

    private final Map<Digest, String> drafted = new HashMap<>();
    private final CopyEdges copyEdges;
    private final Set<StoredMemory> superseded = new HashSet<>();
    private final List<Map.Entry<String, Content.OfMemory>> written = new ArrayList<>();
    private boolean created;

    /** Equal writes with the same {@code retryScope} are one memory. */
    WriteBatch(CommandContext context, WritingSession author, String retryScope) {
        this.context = context;
        this.state = context.state();
        this.author = author;
        this.retryScope = retryScope;
        this.sourceCheck = new SourceCheck(context, author);
        this.copyEdges = new CopyEdges(author.past());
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

    /** A retry is known before anything is checked, so that a stored write is never reported as refused. */
    void add(Write write) {
        Digest digest = digestOf(write);
        Content.OfMemory content = WriteValidator.contentOf(write);
        written.add(Map.entry(firstMemory(digest).orElseGet(() -> checkAndDraft(write, content, digest)), content));
    }

    /** Whether this write was made before, and its memory still stands. */
    boolean isRetry(Write write) {
        return firstMemory(digestOf(write)).isPresent();
    }

    <R> Acceptance<R> acceptance(Function<List<Memory>, R> reply) {
        return new Acceptance<>(
                () -> reply.apply(written.stream()
                        .map(each -> MemoryViews.shownTo(
                                author.subject(),
                                state.memory(each.getKey()).orElseThrow(),
                                each.getValue(),
                                context.now()))
                        .toList()),
                created);
    }

    private Digest digestOf(Write write) {
        return context.hasher().ofWrite(retryScope, write);
    }

    private Optional<String> firstMemory(Digest digest) {
        return Optional.ofNullable(drafted.get(digest))
                .or(() ->
                        state.writtenAs(digest).filter(this::stands).findFirst().map(StoredMemory::id));
    }

    private boolean stands(StoredMemory memory) {
        Status status = memory.status(context.now());
        return (status == Status.ACTIVE || status == Status.PENDING) && !superseded.contains(memory);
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
        if (older != null) {
            refuseReplacingInactive(older);
        }

        MemoryDraft draft =
                new MemoryDraft(write, source, parents, needsReview(write.kind(), older), fingerprint, digest);
        String id = context.newId("mem");
        List<String> copyOf = fingerprint == null ? List.of() : copyEdges.add(id, write.kind(), fingerprint);
        context.append(content, commitment -> draft.event(id, author.session(), copyOf, context.hasher(), commitment));
        noteForLaterWrites(id, draft, older);
        return id;
    }

    private void noteForLaterWrites(String id, MemoryDraft draft, @Nullable StoredMemory older) {
        created = true;
        Instant expiresAt = draft.write().expiresAt();
        if (expiresAt == null || expiresAt.isAfter(context.now())) {
            drafted.put(draft.digest(), id);
        }
        if (older != null && !draft.pending()) {
            superseded.add(older);
        }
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

    private StoredMemory seenMemory(String id, String field) {
        return state.memory(id)
                .filter(author::hasSeen)
                .orElseThrow(() -> RefusalCode.NOT_SEEN.because(field + ": this session has not seen '" + id + "'"));
    }

    private void refuseReplacingInactive(StoredMemory older) {
        Status status = superseded.contains(older) ? Status.SUPERSEDED : older.status(context.now());
        if (status != Status.ACTIVE) {
            throw RefusalCode.CONFLICT.because("supersedes: '" + older.id() + "' is " + status.wire() + ", not active");
        }
    }

    private static boolean needsReview(Kind kind, @Nullable StoredMemory older) {
        Trust trust = kind == Kind.FACT ? Trust.VERIFIED : Trust.UNVERIFIED;
        return kind == Kind.PROCEDURE
                || (older != null
                        && (older.scope() == Scope.WORKSPACE || older.trust().outranks(trust)));
    }
}
