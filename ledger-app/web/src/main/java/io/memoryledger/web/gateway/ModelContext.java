package io.memoryledger.web.gateway;

import io.memoryledger.api.Json;
import io.memoryledger.api.Ledger;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.AddMessages.CaptureMode;
import io.memoryledger.api.command.AddMessages.MessageStatus;
import io.memoryledger.api.command.AddReply;
import io.memoryledger.api.command.OpenContext;
import io.memoryledger.api.command.OpenContext.OpenedContext;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Message;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * What the ledger lets the model be given for one request.
 *
 * @param withheld the indexes of the request's messages that the model must not see
 * @param cleanCalls those of them whose tool calls it may see
 * @param recalled the block of {@code memories}, or empty
 * @param searched whether the provider has given the model more, which the ledger never saw
 */
record ModelContext(
        Ledger ledger,
        OpenContext opening,
        String session,
        BitSet withheld,
        List<Integer> cleanCalls,
        List<String> memories,
        String recalled,
        boolean searched) {
    private static final Message UNSEEN_RESULTS = Json.STRICT.readValue("""
            {"role": "user", "content": [{"type": "search_result"}]}""", Message.class);

    static ModelContext open(Ledger ledger, OpenContext opening) {
        OpenedContext opened = ledger.call(opening);
        return new ModelContext(
                ledger,
                opening,
                opened.session(),
                withheldIn(opened),
                opened.cleanCalls(),
                opened.memories().stream().map(Memory::id).toList(),
                opened.recalled(),
                false);
    }

    ModelContext reopen() {
        return open(ledger, opening);
    }

    /** Empty if the ledger would now withhold some of what the model was given. */
    Optional<ModelContext> ifUnchanged() {
        return ifUnchanged(searched);
    }

    /** The provider's results count as an attachment, which is untrusted. */
    ModelContext afterProviderSearch() {
        return ifUnchanged(true)
                .orElseThrow(() -> RefusalCode.UNAVAILABLE.because(
                        "an incident has changed what the model may be given; send the request again"));
    }

    AddReply.AddedReply addReply(Message message, List<String> actions, List<String> begunIn) {
        return ledger.call(new AddReply(
                opening.subject(), opening.conversation(), session, message, actions, begunIn, opening.capture()));
    }

    /** The block goes back as a message, so that the same memories are checked, and no others are recalled. */
    private Optional<ModelContext> ifUnchanged(boolean withResults) {
        List<Message> given = new ArrayList<>(opening.messages());
        given.add(Message.system(recalled));
        if (withResults) {
            given.add(UNSEEN_RESULTS);
        }
        OpenedContext again = ledger.call(OpenContext.of(opening.subject(), opening.conversation(), given)
                .onRecords(opening.records())
                .capturing(CaptureMode.NONE));
        return withheldIn(again).equals(withheld) && again.cleanCalls().equals(cleanCalls)
                ? Optional.of(new ModelContext(
                        ledger, opening, again.session(), withheld, cleanCalls, memories, recalled, withResults))
                : Optional.empty();
    }

    private static BitSet withheldIn(OpenedContext opened) {
        BitSet withheld = new BitSet();
        IntStream.range(0, opened.messages().size())
                .filter(i -> opened.messages().get(i).status() == MessageStatus.WITHHELD)
                .forEach(withheld::set);
        return withheld;
    }
}
