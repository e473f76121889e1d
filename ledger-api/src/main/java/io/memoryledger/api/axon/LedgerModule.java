package io.memoryledger.api.axon;

import org.axonframework.common.Registration;
import org.axonframework.config.Configurer;
import org.axonframework.config.ConfigurerModule;
import org.axonframework.lifecycle.Phase;

/** Subscribes a connector to an application's buses for as long as it runs. Only this class needs axon-configuration. */
public final class LedgerModule implements ConfigurerModule {
    private final LedgerConnector connector;

    public LedgerModule(LedgerConnector connector) {
        this.connector = connector;
    }

    @Override
    public void configureModule(Configurer configurer) {
        configurer.onInitialize(axon -> axon.onStart(Phase.LOCAL_MESSAGE_HANDLER_REGISTRATIONS, () -> {
            Registration handlers = connector.subscribe(axon.commandBus(), axon.queryBus());
            axon.onShutdown(Phase.LOCAL_MESSAGE_HANDLER_REGISTRATIONS, () -> {
                handlers.cancel();
            });
        }));
    }
}
