package io.memoryledger.spring;

import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.ConfigurableApplicationContext;

/** What must happen before any bean is made. */
final class EarlySetup implements ApplicationContextInitializer<ConfigurableApplicationContext> {
    @Override
    public void initialize(ConfigurableApplicationContext context) {
        // Axon reports its use to its vendor unless told not to. An application that has chosen is left alone.
        String chosen = context.getEnvironment().getProperty("axon.update-check.disabled", "true");
        System.getProperties().putIfAbsent("axoniq.update-checker.disabled", chosen);
        JacksonAnnotationsCheck.check(JacksonAnnotationsCheck.versionsOn(EarlySetup.class.getClassLoader()));
    }
}
