package example.support;

import io.memoryledger.api.command.Resume;
import io.memoryledger.api.command.Suspend;
import io.memoryledger.api.event.IncidentEvent.IncidentClosed;
import io.memoryledger.api.event.IncidentEvent.IncidentWithdrawn;
import io.memoryledger.api.event.IncidentEvent.RootsAdded;
import io.memoryledger.api.model.IncidentStatus;
import io.memoryledger.api.model.Suspendable;
import io.memoryledger.api.query.ListIncidents;
import io.memoryledger.api.query.ListIncidents.IncidentPage;
import org.axonframework.commandhandling.gateway.CommandGateway;
import org.axonframework.config.ProcessingGroup;
import org.axonframework.modelling.saga.EndSaga;
import org.axonframework.modelling.saga.SagaEventHandler;
import org.axonframework.modelling.saga.StartSaga;
import org.axonframework.queryhandling.QueryGateway;
import org.axonframework.spring.stereotype.Saga;

/** Stops refunds when an incident quarantines its roots, and allows them again once no incident is open. */
@Saga
@ProcessingGroup("refunds")
public class RefundSaga {
    @StartSaga
    @SagaEventHandler(associationProperty = "incident")
    void on(RootsAdded event, CommandGateway commands) {
        commands.sendAndWait(new Suspend(Suspendable.ACTION, "refund", "Incident " + event.incident() + " is open"));
    }

    @EndSaga
    @SagaEventHandler(associationProperty = "incident")
    void on(IncidentClosed event, CommandGateway commands, QueryGateway queries) {
        resumeUnlessAnotherIsOpen(commands, queries);
    }

    @EndSaga
    @SagaEventHandler(associationProperty = "incident")
    void on(IncidentWithdrawn event, CommandGateway commands, QueryGateway queries) {
        resumeUnlessAnotherIsOpen(commands, queries);
    }

    private static void resumeUnlessAnotherIsOpen(CommandGateway commands, QueryGateway queries) {
        IncidentPage open = queries.query(new ListIncidents(IncidentStatus.OPEN, 1, null), IncidentPage.class)
                .join();
        if (open.incidents().isEmpty()) {
            commands.sendAndWait(new Resume(Suspendable.ACTION, "refund"));
        }
    }
}
