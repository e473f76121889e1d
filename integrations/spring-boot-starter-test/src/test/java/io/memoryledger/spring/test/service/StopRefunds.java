package io.memoryledger.spring.test.service;

import io.memoryledger.api.command.Suspend;
import io.memoryledger.api.event.IncidentEvent;
import io.memoryledger.api.model.Suspendable;
import org.axonframework.commandhandling.gateway.CommandGateway;
import org.axonframework.config.ProcessingGroup;
import org.axonframework.modelling.saga.SagaEventHandler;
import org.axonframework.modelling.saga.StartSaga;
import org.axonframework.spring.stereotype.Saga;

@Saga
@ProcessingGroup("refunds")
public class StopRefunds {
    @StartSaga
    @SagaEventHandler(associationProperty = "incident")
    void on(IncidentEvent.MemoriesQuarantined event, CommandGateway commands) {
        commands.sendAndWait(new Suspend(Suspendable.ACTION, "refund", "An incident is open"));
    }
}
