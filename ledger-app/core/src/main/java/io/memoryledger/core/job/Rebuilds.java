package io.memoryledger.core.job;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.Limit;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.RebuildMemory;
import io.memoryledger.api.event.AuditEvent;
import io.memoryledger.api.event.Digest;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.JsonMaps;
import io.memoryledger.api.model.Kind;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Scope;
import io.memoryledger.api.model.Status;
import io.memoryledger.api.model.Trust;
import io.memoryledger.api.model.Write;
import io.memoryledger.core.access.Suspensions;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.decision.Acceptance;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.source.Tombstones;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.SourceRevision;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.state.StoredModel;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.view.ItemLists;
import io.memoryledger.core.view.Lookup;
import io.memoryledger.core.view.MemoryViews;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Deriving a quarantined summary again. Nothing of its own text, tags or metadata reaches the model or the result. */
public final class Rebuilds {
    private static final int MOST_CHARACTERS = 100_000;

    private Rebuilds() {}

    public static Acceptance<PlanRebuild.RebuildPlan> plan(CommandContext context, PlanRebuild command) {
        TenantState state = context.state();
        StoredMemory summary = Lookup.memory(state, command.id());
        Optional<Memory> done = earlierResult(context, summary);
        List<Item> parents = done.isPresent() ? List.of() : parentsOf(context, summary);
        List<String> texts = new ArrayList<>();
        long characters = 0;
        for (Item parent : parents) {
            Content content =
                    requireNonNull(context.contents().of(List.of(parent)).get(parent));
            String text =
                    content instanceof Content.OfMemory memory ? memory.text() : ((Content.OfSource) content).text();
            characters += text.length();
            if (characters > MOST_CHARACTERS) {
                throw RefusalCode.TOO_LARGE.because(
                        "its clean parents have more than " + MOST_CHARACTERS + " characters");
            }
            texts.add(text);
        }
        IntSet shown = ItemLists.ordinals(parents.stream());
        if (done.isEmpty()) {
            context.append(
                    new AuditEvent.TextAudited(RebuildMemory.class.getSimpleName(), ItemLists.items(state, shown)));
        }
        return Acceptance.of(new PlanRebuild.RebuildPlan(
                done.orElse(null),
                state.model().map(StoredModel::name).orElse(""),
                summary.kind(),
                ItemLists.refs(state, shown),
                texts));
    }

    public static Acceptance<Memory> store(CommandContext context, StoreRebuild command) {
        StoredMemory summary = Lookup.memory(context.state(), command.id());
        Optional<Memory> done = earlierResult(context, summary);
        if (done.isPresent()) {
            return Acceptance.of(done.get());
        }
        List<Item> parents = parentsOf(context, summary);
        if (!ItemLists.refs(context.state(), ItemLists.ordinals(parents.stream()))
                .equals(command.parents())) {
            throw RefusalCode.CONFLICT.because("its clean parents changed while the model wrote; send the call again");
        }
        Tombstones.refuseCopy(context.state(), context.hasher().fingerprint(command.text()));
        List<StoredMemory> memories = only(StoredMemory.class, parents);
        DerivingSession session =
                new DerivingSession(context, summary.subject(), only(SourceRevision.class, parents), memories);
        Content.OfMemory content = contentOf(context, command, memories);
        String id = session.write(writeOf(command, summary, memories), content, digestOf(context, summary));
        session.close();
        return new Acceptance<>(
                () -> MemoryViews.whole(Lookup.memory(context.state(), id), content, context.now()), true);
    }

    /** Sending the call again gives the same memory, which is a recorded read of it. */
    private static Optional<Memory> earlierResult(CommandContext context, StoredMemory summary) {
        Optional<StoredMemory> earlier = context.state()
                .writtenAs(digestOf(context, summary))
                .filter(memory ->
                        memory.status(context.now()) == Status.ACTIVE || memory.status(context.now()) == Status.PENDING)
                .findFirst();
        earlier.ifPresent(memory -> context.append(
                new AuditEvent.TextAudited(RebuildMemory.class.getSimpleName(), Items.ofMemories(memory.id()))));
        return earlier.map(memory ->
                MemoryViews.whole(memory, context.contents().of(memory).orElse(null), context.now()));
    }

    private static List<Item> parentsOf(CommandContext context, StoredMemory summary) {
        Suspensions.refuseSuspendedWriter(context);
        conflictIf(context.state().model().isEmpty(), "the tenant has no model; choose one with PUT /v1/model");
        conflictIf(!summary.quarantined(), "the memory is not quarantined");
        conflictIf(!summary.kind().modelWorded(), "only a note or a procedure can be rebuilt");
        conflictIf(CleanParents.wasRemoved(summary), "the memory was erased, retracted or rejected");
        conflictIf(!summary.changesInForce().isEmpty(), "a newer memory has replaced it; rebuild that one");
        if (!context.state().policy().kinds().contains(summary.kind())) {
            throw RefusalCode.KIND_NOT_ALLOWED.because(
                    "the policy does not accept a " + summary.kind().wire());
        }
        List<Item> parents = CleanParents.of(summary, context.now());
        conflictIf(parents.isEmpty(), "it has no clean parent; a root's own source counts once it is cleared");
        context.limits().check(Limit.PARENTS, parents.size(), "the number of its clean parents");
        return parents;
    }

    /** It takes the old one's place, so that a withdrawal leaves one result. What was approved takes a reviewer. */
    private static Write writeOf(StoreRebuild command, StoredMemory summary, List<StoredMemory> parents) {
        Write write = (summary.kind() == Kind.NOTE ? Write.note(command.text()) : Write.procedure(command.text()))
                .madeBy(DerivingSession.transformOf(command.model()));
        if (summary.trust() == Trust.UNVERIFIED) {
            write = write.superseding(summary.id());
        } else if (summary.scope() == Scope.WORKSPACE) {
            write = write.shared();
        }
        return Stream.concat(Stream.of(summary), parents.stream())
                .flatMap(memory -> Stream.ofNullable(memory.expiresAt()))
                .min(Comparator.naturalOrder())
                .map(write::expiring)
                .orElse(write);
    }

    /** With the tags and metadata that all of the subject's own parents share, so that their filters find it too. */
    private static Content.OfMemory contentOf(
            CommandContext context, StoreRebuild command, List<StoredMemory> parents) {
        String subject = Lookup.memory(context.state(), command.id()).subject();
        List<Content.OfMemory> all = only(
                Content.OfMemory.class,
                context.contents()
                        .of(parents.stream()
                                .filter(parent -> parent.subject().equals(subject))
                                .toList())
                        .values());
        Set<String> tags =
                new LinkedHashSet<>(all.isEmpty() ? List.of() : all.get(0).tags());
        Map<String, JsonNode> metadata = new LinkedHashMap<>(
                all.isEmpty() ? Map.of() : JsonMaps.orEmpty(all.get(0).metadata()));
        for (Content.OfMemory parent : all) {
            tags.retainAll(parent.tags());
            metadata.entrySet().retainAll(JsonMaps.orEmpty(parent.metadata()).entrySet());
        }
        tags.addAll(command.tags());
        return new Content.OfMemory(command.text(), null, List.copyOf(tags), null, null, metadata, null, null);
    }

    private static Digest digestOf(CommandContext context, StoredMemory summary) {
        return context.hasher().ofWrite("rebuild", Write.note(summary.id()));
    }

    private static <T> List<T> only(Class<T> type, Collection<?> all) {
        return all.stream().filter(type::isInstance).map(type::cast).toList();
    }

    private static void conflictIf(boolean condition, String detail) {
        if (condition) {
            throw RefusalCode.CONFLICT.because(detail);
        }
    }
}
