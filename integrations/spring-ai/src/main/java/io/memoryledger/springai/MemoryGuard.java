package io.memoryledger.springai;

import static java.util.Objects.requireNonNullElse;

import io.micrometer.observation.ObservationRegistry;
import java.util.List;
import java.util.stream.Collectors;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.api.Advisor;
import org.springframework.ai.chat.client.advisor.api.BaseAdvisorChain;
import org.springframework.ai.chat.client.advisor.api.CallAdvisor;
import org.springframework.ai.chat.client.advisor.api.CallAdvisorChain;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisorChain;
import reactor.core.publisher.Flux;

/**
 * Shows chat memory the user's message without what earlier advisors added, and puts that back behind it. In a later
 * turn, nobody could tell a document in that message from the rest, or leave it out.
 */
final class MemoryGuard implements CallAdvisor, StreamAdvisor {
    private final HostRequest host;
    private final Advisor memory;

    /** Within the tool loop, only the first pass has the user's message. Memory brings it back for the others. */
    private String whole = "";

    private String kept = "";

    MemoryGuard(HostRequest host, Advisor memory) {
        this.host = host;
        this.memory = memory;
    }

    @Override
    public ChatClientResponse adviseCall(ChatClientRequest request, CallAdvisorChain chain) {
        return ((CallAdvisor) memory).adviseCall(strip(request), new Restoring((BaseAdvisorChain) chain));
    }

    @Override
    public Flux<ChatClientResponse> adviseStream(ChatClientRequest request, StreamAdvisorChain chain) {
        return ((StreamAdvisor) memory).adviseStream(strip(request), new Restoring((BaseAdvisorChain) chain));
    }

    @Override
    public String getName() {
        return memory.getName();
    }

    @Override
    public int getOrder() {
        return memory.getOrder();
    }

    /** If an advisor has reworded the user's text, as when it redacts, only the documents are taken out. */
    private ChatClientRequest strip(ChatClientRequest request) {
        String text = userTextOf(request);
        if (text.isEmpty() || host.userTexts().contains(text)) {
            return request;
        }
        List<TextSegment> segments = TextSegment.split(text, host.lastUserText(), TextSegment.documentsIn(request));
        whole = text;
        kept = segments.stream().anyMatch(TextSegment::own)
                ? host.lastUserText()
                : segments.stream()
                        .filter(TextSegment::byAdvisor)
                        .map(TextSegment::text)
                        .collect(Collectors.joining());
        return withUserText(request, kept);
    }

    private ChatClientRequest restore(ChatClientRequest request) {
        String text = userTextOf(request);
        int at = text.indexOf(kept);
        return at < 0 || kept.equals(whole)
                ? request
                : withUserText(request, text.substring(0, at) + whole + text.substring(at + kept.length()));
    }

    private static String userTextOf(ChatClientRequest request) {
        return requireNonNullElse(request.prompt().getUserMessage().getText(), "");
    }

    private static ChatClientRequest withUserText(ChatClientRequest request, String text) {
        return request.mutate()
                .prompt(request.prompt().augmentUserMessage(text))
                .build();
    }

    /** The rest of the chain. */
    private final class Restoring implements BaseAdvisorChain {
        private final BaseAdvisorChain chain;

        Restoring(BaseAdvisorChain chain) {
            this.chain = chain;
        }

        @Override
        public ChatClientResponse nextCall(ChatClientRequest request) {
            return chain.nextCall(restore(request));
        }

        @Override
        public Flux<ChatClientResponse> nextStream(ChatClientRequest request) {
            return chain.nextStream(restore(request));
        }

        @Override
        public List<CallAdvisor> getCallAdvisors() {
            return chain.getCallAdvisors();
        }

        @Override
        public List<StreamAdvisor> getStreamAdvisors() {
            return chain.getStreamAdvisors();
        }

        @Override
        public CallAdvisorChain copy(CallAdvisor after) {
            return new Restoring((BaseAdvisorChain) chain.copy(after.equals(memory) ? MemoryGuard.this : after));
        }

        @Override
        public StreamAdvisorChain copy(StreamAdvisor after) {
            return new Restoring((BaseAdvisorChain) chain.copy(after.equals(memory) ? MemoryGuard.this : after));
        }

        @Override
        public ObservationRegistry getObservationRegistry() {
            return chain.getObservationRegistry();
        }
    }
}
