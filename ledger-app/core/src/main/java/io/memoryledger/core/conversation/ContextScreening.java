package io.memoryledger.core.conversation;

import io.memoryledger.api.Json;
import io.memoryledger.api.event.Digest;
import io.memoryledger.api.model.Role;
import io.memoryledger.api.model.Suspendable;
import io.memoryledger.core.capture.Quote;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.SourceRevision;
import io.memoryledger.core.state.StoredMessage;
import io.memoryledger.core.state.TenantState;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Decides, message by message, what is kept out of a context. */
final class ContextScreening {
    /** Where a reply goes that the ledger did not see being made. No preset trusts it. */
    static final String UNKNOWN_REPLY = "assistant:unknown";

    private static final Pattern JSON_START = Pattern.compile("\\s*[\\[{\"]");

    private final CommandContext context;
    private final TenantState state;
    private final MessageCapture capture;
    private final BitSet withheld = new BitSet();
    /** By message, the stored items that it puts into the context. */
    private final Map<Integer, List<Item>> brought = new TreeMap<>();

    /** By message, its calls of tools. */
    private final Map<Integer, List<IncomingPart>> callsIn = new TreeMap<>();

    ContextScreening(CommandContext context, MessageCapture capture, CallMessages call, List<IncomingPart> parts) {
        this.context = context;
        this.state = context.state();
        this.capture = capture;
        call.echoed().forEach((message, memories) -> memories.forEach(memory -> bring(message, memory)));
        Optional<StoredMessage> previous = Optional.empty();
        Map<@Nullable String, Integer> calls = new HashMap<>();
        for (IncomingPart incoming : parts) {
            MessagePart part = incoming.part();
            if (incoming.repeats().isPresent()) {
                bring(part.index(), incoming.repeats().get().revision());
            } else {
                screenNew(part, previous);
            }
            // A tool may echo its arguments, so a result goes with its call.
            if (part.form() == MessagePart.Form.TOOL_CALL) {
                calls.put(part.call(), part.index());
                callsIn.computeIfAbsent(part.index(), first -> new ArrayList<>(1))
                        .add(incoming);
            } else if (part.role() == Role.TOOL
                    && calls.containsKey(part.call())
                    && withholds(calls.get(part.call()))
                    && !onlyWordsWithheld(calls.get(part.call()))) {
                withheld.set(part.index());
            }
            previous = part.role() == Role.SYSTEM ? previous : incoming.repeats();
        }
    }

    static String channelOf(MessagePart part) {
        return part.role() == Role.ASSISTANT ? UNKNOWN_REPLY : part.channel();
    }

    boolean withholds(int message) {
        return withheld.get(message);
    }

    /** The withheld messages whose calls pass. Without a call and its result, a model would run the tool again. */
    List<Integer> withCleanCalls() {
        return callsIn.keySet().stream().filter(this::onlyWordsWithheld).toList();
    }

    /** A stream may have text from an attempt that saw poison, and then the calls of a clean one. */
    private boolean onlyWordsWithheld(int message) {
        return withholds(message)
                && callsIn.getOrDefault(message, List.of()).stream().allMatch(call -> call.repeats()
                        .filter(known -> !isHeld(known.revision()))
                        .isPresent());
    }

    /** The stored items that the model is given. */
    List<Item> passed() {
        List<Item> items = new ArrayList<>();
        brought.forEach((message, some) -> {
            if (!withholds(message)) {
                items.addAll(some);
            }
        });
        withCleanCalls().stream()
                .flatMap(message -> callsIn.getOrDefault(message, List.of()).stream())
                .forEach(call -> items.add(call.repeats().orElseThrow().revision()));
        return items;
    }

    private void bring(int message, Item item) {
        brought.computeIfAbsent(message, first -> new ArrayList<>(1)).add(item);
        if (isHeld(item)) {
            withheld.set(message);
        }
    }

    /** A responder may have quarantined a quote and not the message that has it. */
    private static boolean isHeld(Item item) {
        return item.withheld()
                || (item instanceof SourceRevision
                        && item.derivatives().stream().anyMatch(Item::quarantined));
    }

    private void screenNew(MessagePart part, Optional<StoredMessage> previous) {
        boolean reply = part.role() == Role.ASSISTANT;
        if (reply) {
            // It may be the reply that stood in this place, cut short or edited by the host.
            previous.flatMap(StoredMessage::reply).ifPresent(made -> bring(part.index(), made.revision()));
        }
        if (state.suspended(Suspendable.CHANNEL).containsKey(channelOf(part))
                || isQuarantined(part.text())
                || (part.role() == Role.TOOL && hasQuarantinedString(part.text()))
                || capture.extract(part).stream().map(Quote::text).anyMatch(this::isQuarantined)
                || (reply && (followsWithheld(part) || copiesWithheld(part.text())))) {
            withheld.set(part.index());
        }
    }

    private boolean followsWithheld(MessagePart part) {
        return withheld.previousSetBit(part.index()) >= 0;
    }

    private boolean isQuarantined(String text) {
        Digest fingerprint = context.hasher().fingerprint(text);
        return fingerprint != null && state.isQuarantinedText(fingerprint);
    }

    /** Frameworks give a model a tool's result as JSON, in which a page is one of the strings. */
    private boolean hasQuarantinedString(String result) {
        if (!JSON_START.matcher(result).lookingAt()) {
            return false;
        }
        try (JsonParser json = Json.STRICT.createParser(result)) {
            for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
                if (token == JsonToken.VALUE_STRING
                        && (isQuarantined(json.getString()) || hasQuarantinedString(json.getString()))) {
                    return true;
                }
            }
            return false;
        } catch (JacksonException notJson) {
            return false;
        }
    }

    private boolean copiesWithheld(String text) {
        Digest fingerprint = context.hasher().fingerprint(text);
        return fingerprint != null && state.copies(fingerprint).anyMatch(Item::withheld);
    }
}
