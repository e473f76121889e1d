package io.memoryledger.spring.test.service;

import io.memoryledger.api.event.IncidentEvent;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.axonframework.config.ProcessingGroup;
import org.axonframework.eventhandling.EventHandler;
import org.springframework.stereotype.Component;

@Component
@ProcessingGroup("cache")
class AnswerCache {
    final List<String> dropped = new CopyOnWriteArrayList<>();

    @EventHandler
    void on(IncidentEvent.MemoriesQuarantined event) {
        dropped.addAll(event.memories());
    }
}
