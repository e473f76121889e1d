package io.memoryledger.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.memoryledger.api.Ledger;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.Permission;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.CreateKey;
import io.memoryledger.api.command.RegisterSource;
import io.memoryledger.api.query.GetSource;
import io.memoryledger.springai.LedgerAdvisor;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.axonframework.commandhandling.gateway.CommandGateway;
import org.axonframework.queryhandling.QueryGateway;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.util.ClassUtils;

class InProcessTest {
    @TempDir
    Path data;

    @Test
    void oneSettingGivesALedgerWithGatewaysHealthMetricsAndTheAdvisor() {
        MeterRegistry meters = new SimpleMeterRegistry();
        try (var application = start(List.of(meters), TestApplication.NO_DATABASE)) {
            CommandGateway commands = application.getBean(CommandGateway.class);
            commands.sendAndWait(RegisterSource.of("ticket", "The charge appears twice."));
            String agent = application
                    .getBean(Ledger.class)
                    .call(new CreateKey("agent", List.of(Permission.RECALL), null))
                    .key();
            assertThatThrownBy(() ->
                            application.getBean(LedgerKeys.class).as(agent).call(new GetSource("ticket", null)))
                    .hasMessageContaining("lacks the permission");

            assertThat(application
                            .getBean("ledgerHealthIndicator", HealthIndicator.class)
                            .health()
                            .toString())
                    .isEqualTo("UP {tenant=default}");
            assertThat(meters.get("ledger.calls")
                            .tags("type", "GetSource", "outcome", "forbidden")
                            .timer()
                            .count())
                    .isOne();
            assertThat(meters.get("ledger.commits").timer().count()).isPositive();
            assertThat(application.getBeansOfType(LedgerAdvisor.class)).hasSize(1);
            assertThat(System.getProperty("axoniq.update-checker.disabled")).isEqualTo("true");
            assertThat(ClassUtils.isPresent("org.axonframework.axonserver.connector.AxonServerConfiguration", null))
                    .isFalse();

            assertThatThrownBy(() -> start(List.of(), TestApplication.NO_DATABASE))
                    .hasMessageContainingAll("ledger.data: the data folder", "is in use");
        }
        try (var application = start(List.of(), TestApplication.NO_DATABASE)) {
            QueryGateway queries = application.getBean(QueryGateway.class);
            assertThat(queries.query(new GetSource("ticket", null), GetSource.SourceDetail.class)
                            .join()
                            .text())
                    .isEqualTo("The charge appears twice.");
        }
    }

    @Test
    void theApplicationsDatabaseTransactionsAndInterruptsStayItsOwn() {
        try (var application = start(List.of(), TestApplication.NO_JPA)) {
            Ledger ledger = application.getBean(Ledger.class);
            application.getBean(TransactionTemplate.class).executeWithoutResult(transaction -> {
                Set<Object> resources = Set.copyOf(
                        TransactionSynchronizationManager.getResourceMap().keySet());
                ledger.call(RegisterSource.of("ticket", "Kept"));
                ledger.call(new GetSource("ticket", null));
                assertThat(TransactionSynchronizationManager.getResourceMap().keySet())
                        .isEqualTo(resources);
                transaction.setRollbackOnly();
            });
            Thread.currentThread().interrupt();
            try {
                ledger.call(new GetSource("ticket", null));
            } catch (LedgerException interrupted) {
                assertThat(interrupted.code()).isEqualTo(RefusalCode.UNAVAILABLE);
            }
            assertThat(Thread.interrupted()).isTrue();

            assertThat(ledger.call(new GetSource("ticket", null)).text()).isEqualTo("Kept");
            assertThat(tablesIn(application.getBean(JdbcTemplate.class), "PUBLIC"))
                    .isEmpty();
        }
    }

    @Test
    void onPostgresqlItKeepsToItsOwnSchema() {
        String cluster = System.getProperty("ledger.postgres", "");
        assumeTrue(!cluster.isBlank(), "set ledger.postgres to a scratch cluster's JDBC URL to run this on PostgreSQL");
        String name = "starter_" + UUID.randomUUID().toString().replace("-", "");
        String url = cluster.replaceFirst("(//[^/]+/)[^?]*", "$1" + name);
        JdbcTemplate admin = new JdbcTemplate(new DriverManagerDataSource(cluster));
        admin.execute("CREATE DATABASE " + name);
        try {
            JdbcTemplate own = new JdbcTemplate(new DriverManagerDataSource(url));
            own.execute("CREATE TABLE events (name text)");
            try (var application = start(List.of(), TestApplication.NO_DATABASE, "ledger.database.url=" + url)) {
                TestApplication.poison(application.getBean(Ledger.class), "ticket");
            }

            assertThat(tablesIn(own, "public")).containsExactly("events");
            assertThat(own.queryForObject("SELECT count(*) FROM public.events", Integer.class))
                    .isZero();
            assertThat(own.queryForObject("SELECT count(*) FROM memory_ledger.events", Integer.class))
                    .isPositive();
        } finally {
            admin.execute("DROP DATABASE " + name + " WITH (FORCE)");
        }
    }

    private static List<String> tablesIn(JdbcTemplate sql, String schema) {
        return sql.queryForList(
                "SELECT table_name FROM information_schema.tables WHERE table_schema = ?", String.class, schema);
    }

    private ConfigurableApplicationContext start(List<Object> beans, String... settings) {
        return TestApplication.start(
                beans,
                Stream.concat(Stream.of("ledger.data=" + data, "ledger.embeddings=off"), Stream.of(settings))
                        .toArray(String[]::new));
    }
}
