package io.memoryledger.core.conversation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.Limit;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.AddMessages;
import io.memoryledger.api.command.AddMessages.CaptureMode;
import io.memoryledger.api.event.Digest;
import io.memoryledger.api.event.Revision;
import io.memoryledger.api.model.Kind;
import io.memoryledger.api.model.Passage;
import io.memoryledger.api.model.Policy;
import io.memoryledger.api.model.Role;
import io.memoryledger.api.model.Status;
import io.memoryledger.api.model.Write;
import io.memoryledger.core.capture.Quote;
import io.memoryledger.core.capture.QuoteExtractor;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.content.Hasher;
import io.memoryledger.core.content.MemoryLabels;
import io.memoryledger.core.conversation.MessagePart.Form;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.input.Limits;
import io.memoryledger.core.job.JobQueueing;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.write.MemoryDraft;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Makes memories of one call's messages, each from its own message alone. */
final class MessageCapture {
    private final CommandContext context;
    private final OpenConversation conversation;
    private final AddMessages command;
    private final CaptureMode mode;

    /** What every memory of the call stores again. */
    private final String labels;

    private final String spaces;
    private final JobQueueing jobs;

    /** The texts that have a quarantined sentence, which a model could pass on in other words. */
    private final Set<String> poisoned = new HashSet<>();

    /** A history can name one stored message twice. */
    private final Set<Digest> drafted = new HashSet<>();

    /** The indexes of the messages that would bring back what was removed. */
    private Set<Integer> forgotten = Set.of();

    private int made;
    private long repeatedBytes;

    MessageCapture(CommandContext context, OpenConversation conversation, AddMessages command) {
        this.context = context;
        this.conversation = conversation;
        this.command = command;
        Policy policy = context.state().policy();
        CaptureMode asked = requireNonNullElse(command.capture(), CaptureMode.EXTRACT);
        mode = asked == CaptureMode.AUTOMATIC && !policy.capture().automatic() ? CaptureMode.NONE : asked;
        if (mode == CaptureMode.WHOLE && !policy.kinds().contains(Kind.QUOTE)) {
            throw RefusalCode.KIND_NOT_ALLOWED.because("capture: the policy does not accept a quote");
        }
        labels = Hasher.canonical(command.tags(), command.metadata());
        spaces = Hasher.canonical(MemoryLabels.spaces(command.tags()));
        jobs = new JobQueueing(context);
    }

    /** Whether the call asks for memories at all. */
    boolean asked() {
        return mode != CaptureMode.NONE;
    }

    /** How many messages wait for their memories. Quotes are made at once. */
    int pending() {
        return jobs.pending();
    }

    /** The same for equal texts in all of the subject's conversations, unless their spaces differ. */
    Digest wordsOf(MessagePart part) {
        return context.hasher()
                .inContext(conversation.subject(), "words", spaces, part.text().strip());
    }

    /** Makes no memories of those of the call's parts that are {@link ForgottenHistory}. */
    void leaveOutForgotten(List<IncomingPart> parts) {
        forgotten = asked() ? new ForgottenHistory(context.state(), this::wordsOf).messagesIn(parts) : Set.of();
    }

    /** Takes note of a message that an earlier call stored. */
    void noteKnown(String source) {
        jobs.noteKnown(source);
    }

    /** What to remember of a part. A copy of something quarantined is left out, and the conversation sees its original. */
    List<Quote> quotesOf(MessagePart part) {
        if (part.byUnknownUser()) {
            return List.of();
        }
        List<Quote> all = extract(part);
        List<Quote> clean = all.stream()
                .filter(quote -> !QuarantinedCopies.see(
                        context, conversation, context.hasher().fingerprint(quote.text())))
                .toList();
        if (clean.size() < all.size()) {
            poisoned.add(part.text());
        }
        return clean;
    }

    /** Drafts the memories that this message does not have already, and gives their content by id. With a model, it drafts a job. */
    Map<String, Content.OfMemory> write(MessagePart part, String source, List<Quote> quotes) {
        if (forgotten.contains(part.index())) {
            return Map.of();
        }
        if (!quotes.isEmpty() && goesToModel(part)) {
            queue(part, source);
            return Map.of();
        }
        return context.state().policy().kinds().contains(Kind.QUOTE) ? writeQuotes(part, source, quotes) : Map.of();
    }

    private boolean goesToModel(MessagePart part) {
        return mode != CaptureMode.WHOLE && jobs.takes(part.text()) && !poisoned.contains(part.text());
    }

    private void queue(MessagePart part, String source) {
        checkLimits(part);
        String text = part.text();
        jobs.queue(
                source,
                new Content.OfCapture(
                        command.tags(),
                        command.metadata(),
                        command.conversation(),
                        part.message().at(),
                        command.expiresAt(),
                        new Passage(part.role(), part.name(), 0, text.codePointCount(0, text.length()))));
    }

    private Map<String, Content.OfMemory> writeQuotes(MessagePart part, String source, List<Quote> quotes) {
        Map<String, Content.OfMemory> memories = new LinkedHashMap<>();

        for (Quote quote : quotes) {
            Write write = Write.quote(source, quote.text());
            if (command.expiresAt() != null) {
                write = write.expiring(command.expiresAt());
            }
            Digest digest = context.hasher().ofWrite(labels, write);
            if (!drafted.add(digest) || context.state().writtenAs(digest).anyMatch(this::stands)) {
                continue;
            }
            checkLimits(part);
            context.limits()
                    .check(Limit.MEMORY_BYTES, quote.text().getBytes(UTF_8).length, "a memory of " + part.path());
            String id = context.newId("mem");
            Content.OfMemory content = new Content.OfMemory(
                    quote.text(),
                    null,
                    command.tags(),
                    part.message().origin(),
                    part.message().at(),
                    command.metadata(),
                    command.conversation(),
                    new Passage(part.role(), part.name(), quote.start(), quote.end()));
            MemoryDraft draft = new MemoryDraft(
                    write,
                    new Revision(source, 1),
                    List.of(),
                    false,
                    context.hasher().fingerprint(quote.text()),
                    digest);
            context.append(
                    content,
                    commitment -> draft.event(id, conversation.session(), List.of(), context.hasher(), commitment));
            memories.put(id, content);
        }
        return memories;
    }

    List<Quote> extract(MessagePart part) {
        Policy policy = context.state().policy();
        String text = part.text();
        if (part.form() != Form.TEXT
                || part.role() == Role.SYSTEM
                || !(policy.kinds().contains(Kind.QUOTE) || jobs.takes(text))) {
            return List.of();
        }
        return switch (mode) {
            case NONE -> List.of();
            case WHOLE -> List.of(new Quote(text, 0, text.codePointCount(0, text.length())));
            case EXTRACT, AUTOMATIC ->
                policy.capture().roles().contains(part.role()) ? QuoteExtractor.extract(text) : List.of();
        };
    }

    /** What was retracted or replaced can be said again. What a reviewer or an incident took out cannot. */
    private boolean stands(StoredMemory memory) {
        Status status = memory.status(context.now());
        return status != Status.RETRACTED && status != Status.SUPERSEDED;
    }

    private void checkLimits(MessagePart part) {
        Limits limits = context.limits();
        made++;
        repeatedBytes += labels.length()
                + requireNonNullElse(part.message().origin(), "").length();
        limits.check(Limit.MESSAGES, made, "the number of memories up to " + part.path());
        limits.check(Limit.REQUEST_BYTES, repeatedBytes, "tags and metadata, for all memories up to " + part.path());
    }
}
