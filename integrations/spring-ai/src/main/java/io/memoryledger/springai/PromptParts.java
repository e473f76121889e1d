package io.memoryledger.springai;

import static io.memoryledger.springai.LedgerMessages.storable;
import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.Json;
import io.memoryledger.api.command.AddMessages.MessageStatus;
import io.memoryledger.api.command.AddMessages.Receipt;
import io.memoryledger.api.model.Message;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.SystemMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.content.Media;
import org.springframework.ai.document.Document;

/** A prompt, taken apart by who wrote what for the ledger, and put together again without what the ledger withholds. */
final class PromptParts {
    private static final String WITHHELD = "[withheld by the memory ledger]";
    private static final String TOO_LARGE = "[left out: too large for the memory ledger to check]";

    /** A smaller part is not why a call is too large. */
    private static final int SMALL_BYTES = 4 << 10;

    private final HostRequest host;
    private final List<Document> documents;
    private final List<Part> parts = new ArrayList<>();
    private final List<Supplier<org.springframework.ai.chat.messages.Message>> rebuilt = new ArrayList<>();
    /** What the host gave as the user's, after the model's last reply. */
    private final List<Part> newFromUser = new ArrayList<>();

    private final String question;
    private @Nullable ToolResponseMessage lastResults;
    private List<Part> lastResultParts = List.of();

    /** One message to the ledger. */
    private static final class Part {
        final Message message;
        List<String> sources = List.of();

        @Nullable
        String placeholder;

        Part(Message message) {
            this.message = message;
        }

        boolean passes() {
            return placeholder == null;
        }

        String show(String text) {
            return requireNonNullElse(placeholder, text);
        }

        int bytes() {
            return Json.STRICT.writeValueAsBytes(message).length;
        }
    }

    PromptParts(HostRequest host, ChatClientRequest request) {
        this.host = host;
        documents = TextSegment.documentsIn(request);
        UserMessage lastUser = request.prompt().getUserMessage();
        question = host.userTexts().isEmpty() ? requireNonNullElse(lastUser.getText(), "") : host.lastUserText();
        var messages = request.prompt().getInstructions();
        int lastUserAt = messages.lastIndexOf(lastUser);
        for (int i = 0; i < messages.size(); i++) {
            var message = messages.get(i);
            if (message instanceof SystemMessage system) {
                addSystem(system);
            } else if (message instanceof UserMessage user) {
                addUser(user, i == lastUserAt);
            } else if (message instanceof ToolResponseMessage results) {
                newFromUser.clear();
                addResults(results);
            } else if (message instanceof AssistantMessage reply) {
                // A prompt may end with the start of the reply that the host wants.
                if (i < messages.size() - 1) {
                    newFromUser.clear();
                }
                addReply(reply);
            } else {
                throw new IllegalArgumentException(
                        "The ledger cannot check a " + message.getClass().getName());
            }
        }
    }

    /** One that is left out goes as an empty message, so that the receipts stay in step. */
    List<Message> forLedger() {
        return parts.stream()
                .map(part -> part.passes() ? part.message : Message.system(""))
                .toList();
    }

    @Nullable
    String query() {
        return LedgerMessages.label(question);
    }

    /** Says whether there was one. A turn cannot do without the user's message. */
    boolean leaveOutLargest() {
        Optional<Part> largest = parts.stream()
                .filter(Part::passes)
                .max(Comparator.comparingInt(Part::bytes))
                .filter(part -> part.bytes() > SMALL_BYTES && !questionPart().equals(Optional.of(part)));
        largest.ifPresent(part -> part.placeholder = TOO_LARGE);
        return largest.isPresent();
    }

    void take(List<Receipt> receipts) {
        for (int i = 0; i < parts.size(); i++) {
            parts.get(i).sources = receipts.get(i).sources();
            if (receipts.get(i).status() == MessageStatus.WITHHELD) {
                parts.get(i).placeholder = WITHHELD;
            }
        }
    }

    boolean withholdsQuestion() {
        return questionPart().filter(part -> !part.passes()).isPresent();
    }

    List<String> newUserSources() {
        return newFromUser.stream().flatMap(part -> part.sources.stream()).toList();
    }

    List<org.springframework.ai.chat.messages.Message> forModel() {
        return rebuilt.stream().map(Supplier::get).toList();
    }

    /** The latest results of tools, unless one of them is kept from the model. */
    Optional<ToolResponseMessage> wholeToolResults() {
        return Optional.ofNullable(lastResults).filter(results -> allPass(lastResultParts));
    }

    private Optional<Part> questionPart() {
        return newFromUser.stream().reduce((earlier, later) -> later);
    }

    private void addSystem(SystemMessage system) {
        String text = requireNonNullElse(system.getText(), "");
        Supplier<String> shown = addSegments(
                TextSegment.split(text, host.systemTexts().contains(text) ? text : host.firstSystemText(), documents),
                own -> add(Message.system(storable(own))));
        rebuilt.add(() -> shown.get().equals(text)
                ? system
                : system.mutate().text(shown.get()).build());
    }

    /** One that the host did not give is from chat memory, and then the ledger knows it, or else is an advisor's. */
    private void addUser(UserMessage user, boolean last) {
        String text = requireNonNullElse(user.getText(), "");
        List<TextSegment> segments = host.userTexts().contains(text)
                ? List.of(new TextSegment(text, true, null))
                : last ? TextSegment.split(text, host.lastUserText(), documents) : List.of();
        Supplier<String> shown;
        if (segments.stream().allMatch(TextSegment::byAdvisor)) {
            Part whole = add(Message.unknownUser(storable(text)));
            shown = () -> whole.show(text);
        } else {
            shown = addSegments(segments, own -> {
                Part part = add(Message.user(storable(own)));
                newFromUser.add(part);
                return part;
            });
        }
        Supplier<List<Media>> media = addMedia(user.getMedia());
        rebuilt.add(() -> shown.get().equals(text) && media.get().equals(user.getMedia())
                ? user
                : user.mutate().text(shown.get()).media(media.get()).build());
    }

    /** A withheld reply keeps its calls' ids and names, since providers refuse a result that answers no call. */
    private void addReply(AssistantMessage reply) {
        Supplier<List<Media>> media = addMedia(reply.getMedia());
        Part part = add(LedgerMessages.ofReply(reply));
        rebuilt.add(() -> {
            if (part.passes()) {
                return media.get().equals(reply.getMedia())
                        ? reply
                        : reply.mutate().media(media.get()).build();
            }
            return AssistantMessage.builder()
                    .content(part.show(""))
                    .toolCalls(reply.getToolCalls().stream()
                            .map(call -> new AssistantMessage.ToolCall(call.id(), call.type(), call.name(), "{}"))
                            .toList())
                    .build();
        });
    }

    /** What the gate said in place of a result is the ledger's own text, and no tool's. */
    private void addResults(ToolResponseMessage results) {
        List<Part> each = results.getResponses().stream()
                .map(result -> add(
                        GateMessages.isOne(result.responseData())
                                ? Message.system("")
                                : LedgerMessages.ofResult(result)))
                .toList();
        lastResults = results;
        lastResultParts = each;
        rebuilt.add(() -> {
            List<ToolResponseMessage.ToolResponse> shown = new ArrayList<>();
            for (var result : results.getResponses()) {
                String data = each.get(shown.size()).show(requireNonNullElse(result.responseData(), ""));
                shown.add(new ToolResponseMessage.ToolResponse(result.id(), result.name(), data));
            }
            return allPass(each)
                    ? results
                    : ToolResponseMessage.builder()
                            .responses(shown)
                            .metadata(results.getMetadata())
                            .build();
        });
    }

    /** The host's text goes first, where it will stand when chat memory brings it back without the rest. */
    private Supplier<String> addSegments(List<TextSegment> segments, Function<String, Part> addOwn) {
        Optional<Part> own =
                segments.stream().filter(TextSegment::own).findFirst().map(segment -> addOwn.apply(segment.text()));
        List<Supplier<String>> shown = new ArrayList<>();
        for (TextSegment segment : segments) {
            if (segment.text().isBlank()) {
                shown.add(segment::text);
                continue;
            }
            Document document = segment.document();
            Part part = segment.own()
                    ? own.orElseThrow()
                    : add(
                            document == null
                                    ? LedgerMessages.ofAdvisorText(segment.text())
                                    : LedgerMessages.ofDocument(document));
            shown.add(() -> part.show(segment.text()));
        }
        return () -> shown.stream().map(Supplier::get).collect(Collectors.joining());
    }

    private Supplier<List<Media>> addMedia(List<Media> media) {
        List<Part> each =
                media.stream().map(LedgerMessages::ofMedia).map(this::add).toList();
        return () -> IntStream.range(0, media.size())
                .filter(i -> each.get(i).passes())
                .mapToObj(media::get)
                .toList();
    }

    private Part add(Message message) {
        Part part = new Part(message);
        parts.add(part);
        return part;
    }

    private static boolean allPass(List<Part> some) {
        return some.stream().allMatch(Part::passes);
    }
}
