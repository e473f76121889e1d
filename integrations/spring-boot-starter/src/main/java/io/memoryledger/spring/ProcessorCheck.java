package io.memoryledger.spring;

import io.memoryledger.api.Ledger;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.axon.LedgerToken;
import io.memoryledger.api.axon.ReplayTokenSupport;
import io.memoryledger.api.query.ListEvents;
import java.util.TreeSet;
import org.axonframework.config.EventProcessingConfiguration;
import org.axonframework.eventhandling.ReplayToken;
import org.axonframework.eventhandling.tokenstore.TokenStore;
import org.axonframework.eventhandling.tokenstore.jdbc.JdbcTokenStore;
import org.axonframework.eventhandling.tokenstore.jpa.JpaTokenStore;
import org.axonframework.serialization.Serializer;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.ApplicationListener;
import org.springframework.core.NestedExceptionUtils;

/**
 * Fails the start if a processor could never handle the ledger's events. Axon would only log and retry, while a cache
 * went on serving what has been quarantined. It waits for the application's runners, which may create the tables.
 */
record ProcessorCheck(Ledger ledger, LedgerProcessors processors, EventProcessingConfiguration processing)
        implements ApplicationListener<ApplicationReadyEvent> {

    @Override
    public void onApplicationEvent(ApplicationReadyEvent ready) {
        for (String name : processors.named()) {
            if (processing.eventProcessor(name).isEmpty()) {
                throw new LedgerSettingException(
                        "axon.eventhandling.processors." + name,
                        "no handler or saga is in a processor of this name. The service has "
                                + new TreeSet<>(processing.eventProcessors().keySet()));
            }
            checkPermission(name);
            checkTokenStore(name);
        }
    }

    private void checkPermission(String processor) {
        try {
            LedgerStatus.impatient(ledger).call(new ListEvents(0L, 1));
        } catch (LedgerException refusal) {
            if (refusal.code() == RefusalCode.FORBIDDEN) {
                throw new LedgerSettingException(
                        "ledger.key", "the processor " + processor + " cannot read the events: " + refusal.detail());
            }
        }
    }

    private void checkTokenStore(String processor) {
        TokenStore store = processing.tokenStore(processor);
        try {
            processing.transactionManager(processor).executeInTransaction(() -> store.fetchSegments(processor));
        } catch (RuntimeException e) {
            throw new LedgerSettingException(
                    "axon.eventhandling.processors." + processor,
                    "its token store cannot be read. Create Axon's token table, or define a TokenStore bean: "
                            + NestedExceptionUtils.getMostSpecificCause(e).getMessage(),
                    e);
        }
        if (store instanceof JdbcTokenStore jdbc) {
            checkSerializer(processor, jdbc.serializer());
        } else if (store instanceof JpaTokenStore jpa) {
            checkSerializer(processor, jpa.serializer());
        }
    }

    private static void checkSerializer(String processor, Serializer serializer) {
        try {
            serializer.deserialize(
                    serializer.serialize(ReplayToken.createReplayToken(new LedgerToken("check", 0)), byte[].class));
        } catch (RuntimeException e) {
            throw new LedgerSettingException(
                    "axon.eventhandling.processors." + processor,
                    "its token store's serializer cannot read a token back. Give a Jackson3Serializer of your own the customizer "
                            + ReplayTokenSupport.class.getName() + ", and let an XStream of your own read "
                            + LedgerToken.class.getName(),
                    e);
        }
    }
}
