package io.memoryledger.springai;

import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.api.Advisor;
import org.springframework.ai.chat.client.advisor.api.CallAdvisor;
import org.springframework.ai.chat.client.advisor.api.CallAdvisorChain;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisorChain;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * Takes the place of the advisor that calls the model. So it sees the prompt as the model will, and no other advisor
 * sees the recalled memories, which chat memory would keep.
 */
record ModelGuard(AdvisedTurn turn, Advisor model) implements CallAdvisor, StreamAdvisor {
    @Override
    public ChatClientResponse adviseCall(ChatClientRequest request, CallAdvisorChain chain) {
        AdvisedTurn.Checked checked = turn.check(request);
        ChatClientResponse response =
                checked.directAnswer().orElseGet(() -> ((CallAdvisor) model).adviseCall(checked.request(), chain));
        turn.recordReply(response);
        return response;
    }

    @Override
    public Flux<ChatClientResponse> adviseStream(ChatClientRequest request, StreamAdvisorChain chain) {
        return Mono.fromCallable(() -> turn.check(request))
                .subscribeOn(Schedulers.boundedElastic())
                .flatMapMany(checked -> StreamEnd.after(
                        checked.directAnswer().map(Flux::just).orElseGet(() -> ((StreamAdvisor) model)
                                .adviseStream(checked.request(), chain)),
                        turn::recordReply));
    }

    @Override
    public String getName() {
        return model.getName();
    }

    @Override
    public int getOrder() {
        return model.getOrder();
    }
}
