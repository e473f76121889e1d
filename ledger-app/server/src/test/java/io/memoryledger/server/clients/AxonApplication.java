package io.memoryledger.server.clients;

import io.memoryledger.api.LedgerException;
import io.memoryledger.api.axon.LedgerConnector;
import io.memoryledger.api.axon.LedgerModule;
import io.memoryledger.api.axon.ReplayTokenSupport;
import io.memoryledger.api.command.OpenIncident;
import io.memoryledger.api.command.SetPolicy;
import io.memoryledger.api.event.IncidentEvent.MemoriesQuarantined;
import io.memoryledger.api.model.Incident;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Policy;
import io.memoryledger.api.model.Roots;
import io.memoryledger.api.query.GetMemory;
import java.sql.DriverManager;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.axonframework.commandhandling.GenericCommandMessage;
import org.axonframework.commandhandling.gateway.CommandGateway;
import org.axonframework.config.Configuration;
import org.axonframework.config.Configurer;
import org.axonframework.config.DefaultConfigurer;
import org.axonframework.config.ProcessingGroup;
import org.axonframework.eventhandling.EventHandler;
import org.axonframework.eventhandling.tokenstore.jdbc.GenericTokenTableFactory;
import org.axonframework.eventhandling.tokenstore.jdbc.JdbcTokenStore;
import org.axonframework.queryhandling.QueryGateway;
import org.axonframework.serialization.jackson3.Jackson3Serializer;

/** Another team's service: it quarantines a source, and prints what its own event processor then drops. */
public final class AxonApplication {
    private AxonApplication() {}

    @ProcessingGroup("caches")
    static final class AnswerCache {
        @EventHandler
        void on(MemoriesQuarantined event) {
            event.memories().forEach(this::drop);
        }

        final Semaphore dropped = new Semaphore(0);

        private void drop(String memory) {
            System.out.println("dropped " + memory);
            dropped.release();
        }
    }

    /** Takes the URL, the key, the JDBC URL of its token store, a source, and how many drops to wait for. */
    public static void main(String[] args) throws InterruptedException {
        String url = args[0];
        String key = args[1];
        JdbcTokenStore tokens = JdbcTokenStore.builder()
                .connectionProvider(() -> DriverManager.getConnection(args[2]))
                .serializer(Jackson3Serializer.builder()
                        .jsonMapperBuilderCustomizer(new ReplayTokenSupport())
                        .build())
                .build();
        tokens.createSchema(GenericTokenTableFactory.INSTANCE);
        AnswerCache cache = new AnswerCache();
        Configurer configurer = DefaultConfigurer.defaultConfiguration()
                .configureSerializer(axon -> Jackson3Serializer.builder().build());
        configurer.eventProcessing().registerTokenStore(axon -> tokens);

        LedgerConnector ledger = LedgerConnector.to(url, key);
        new LedgerModule(ledger).configureModule(configurer);
        configurer
                .eventProcessing()
                .registerTrackingEventProcessor("caches", axon -> ledger.events())
                .registerEventHandler(axon -> cache);

        Configuration application = configurer.start();
        try {
            quarantine(application.commandGateway(), application.queryGateway(), args[3]);
            if (!cache.dropped.tryAcquire(Integer.parseInt(args[4]), 60, TimeUnit.SECONDS)) {
                throw new IllegalStateException("The events did not arrive");
            }
        } finally {
            application.shutdown();
        }
    }

    private static void quarantine(CommandGateway commands, QueryGateway queries, String source) {
        Incident incident = commands.sendAndWait(new OpenIncident(Roots.of(Items.ofSources(source)), "Poison", false));
        String id = incident.quarantined().memories().get(0);
        Memory memory = queries.query(new GetMemory(id, null), Memory.class).join();
        System.out.println(memory.status().wire() + " " + memory.text());
        try {
            commands.sendAndWait(GenericCommandMessage.asCommandMessage(new SetPolicy(Policy.INITIAL))
                    .withMetaData(Map.of("actor", "operator", "permissions", "admin")));
        } catch (LedgerException refusal) {
            System.out.println("refused " + refusal.code().wire());
        }
    }
}
