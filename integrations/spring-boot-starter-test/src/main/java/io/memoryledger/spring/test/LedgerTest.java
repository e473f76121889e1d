package io.memoryledger.spring.test;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.context.annotation.Import;
import org.springframework.test.annotation.DirtiesContext;
import org.springframework.test.context.ContextConfiguration;
import org.springframework.test.context.TestPropertySource;

/**
 * Starts the application's Axon handlers, aggregates and sagas on an in-memory ledger, with no database, server or web
 * layer. Add other beans with {@code @Import} or {@code @MockitoBean}. Each test gets a new ledger.
 *
 * <p>A test can have a {@code LedgerFixture} injected, whose steps wait for the application's processors, and also the
 * {@code Ledger}, the {@code InMemoryTenant} and {@link ProcessorWait}.
 */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@Documented
@Inherited
@SpringBootTest(webEnvironment = SpringBootTest.WebEnvironment.NONE)
@TestPropertySource(
        properties = {EnableAutoConfiguration.ENABLED_OVERRIDE_PROPERTY + "=false", "ledger.poll-interval=10ms"})
@ContextConfiguration(initializers = OnlyAxonComponents.Installer.class)
@Import(InMemoryLedgerBeans.class)
@ImportAutoConfiguration
@DirtiesContext(classMode = DirtiesContext.ClassMode.AFTER_EACH_TEST_METHOD)
public @interface LedgerTest {}
