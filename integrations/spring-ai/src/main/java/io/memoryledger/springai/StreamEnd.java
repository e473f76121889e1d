package io.memoryledger.springai;

import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClientMessageAggregator;
import org.springframework.ai.chat.client.ChatClientResponse;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Gives a streamed response, once whole, to a step that may block, and may end the stream with an error. */
final class StreamEnd {
    private StreamEnd() {}

    static Flux<ChatClientResponse> after(Flux<ChatClientResponse> chunks, Consumer<ChatClientResponse> step) {
        AtomicReference<@Nullable ChatClientResponse> whole = new AtomicReference<>();
        Mono<ChatClientResponse> end =
                Mono.fromRunnable(() -> Optional.ofNullable(whole.get()).ifPresent(step));
        return new ChatClientMessageAggregator()
                .aggregateChatClientResponse(chunks, whole::set)
                .concatWith(end.subscribeOn(Schedulers.boundedElastic()));
    }
}
