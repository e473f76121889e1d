package io.memoryledger.spring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.memoryledger.api.Call;
import io.memoryledger.api.Correlation;
import io.memoryledger.api.Ledger;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.Permission;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.axon.LedgerConnector;
import io.memoryledger.api.command.OpenIncident;
import io.memoryledger.api.command.OpenSession;
import io.memoryledger.api.command.RegisterSource;
import io.memoryledger.api.command.ReviewMemory;
import io.memoryledger.api.command.WithdrawIncident;
import io.memoryledger.api.command.WriteMemory;
import io.memoryledger.api.model.IncidentStatus;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Roots;
import io.memoryledger.api.model.Verdict;
import io.memoryledger.api.model.Write;
import io.memoryledger.api.query.GetCaller;
import io.memoryledger.api.query.GetIncident;
import io.memoryledger.api.query.GetIncident.IncidentDetail;
import io.memoryledger.api.query.ListEvents;
import io.memoryledger.api.query.ListReviews;
import io.memoryledger.api.query.ListReviews.ReviewPage;
import io.memoryledger.fixtures.InMemoryTenant;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.axonframework.commandhandling.CommandBus;
import org.axonframework.commandhandling.CommandMessage;
import org.axonframework.commandhandling.GenericCommandMessage;
import org.axonframework.commandhandling.SimpleCommandBus;
import org.axonframework.commandhandling.gateway.CommandGateway;
import org.axonframework.commandhandling.gateway.DefaultCommandGateway;
import org.axonframework.common.Registration;
import org.axonframework.queryhandling.DefaultQueryGateway;
import org.axonframework.queryhandling.QueryBus;
import org.axonframework.queryhandling.QueryGateway;
import org.axonframework.queryhandling.SimpleQueryBus;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Subscription queries and correlation, through an application's own gateways. */
class GatewaysTest {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private final InMemoryTenant tenant = new InMemoryTenant();
    private final Ledger ledger = tenant.as(tenant.newKey(Permission.values()));
    private final CommandBus commandBus = SimpleCommandBus.builder().build();
    private final QueryBus queryBus = SimpleQueryBus.builder().build();
    private final CommandGateway commands =
            DefaultCommandGateway.builder().commandBus(commandBus).build();
    private final QueryGateway queries =
            DefaultQueryGateway.builder().queryBus(queryBus).build();
    private final AtomicBoolean outage = new AtomicBoolean();
    private final AtomicInteger polls = new AtomicInteger();
    private final LedgerConnector connector = new LedgerConnector(watched(ledger));
    private final Registration handlers = connector.subscribe(commandBus, queryBus);

    @AfterEach
    void stop() {
        handlers.cancel();
    }

    @Test
    void anIncidentsSubscriberGetsEachChangeAlsoThoseDuringAnOutage() {
        TestApplication.poison(ledger, "ticket");
        String id = ledger.call(new OpenIncident(Roots.of(Items.ofSources("ticket")), "Poison", false))
                .id();
        var subscription =
                queries.subscriptionQuery(new GetIncident(id, null, null), IncidentDetail.class, IncidentDetail.class);
        assertThat(subscription.initialResult().block(PATIENCE).incident().status())
                .isEqualTo(IncidentStatus.OPEN);
        awaitPolls();

        outage.set(true);
        ledger.call(new WithdrawIncident(id, "A false alarm"));
        awaitPolls();
        outage.set(false);

        assertThat(subscription.updates().blockFirst(PATIENCE).incident().status())
                .isEqualTo(IncidentStatus.WITHDRAWN);
    }

    @Test
    void theReviewQueueIsReadAgainOnlyWhenItCanHaveChanged() throws InterruptedException {
        var subscription = queries.subscriptionQuery(new ListReviews(null, null), ReviewPage.class, ReviewPage.class);
        BlockingQueue<ReviewPage> updates = new LinkedBlockingQueue<>();
        assertThat(subscription.initialResult().block(PATIENCE).total()).isZero();
        subscription.updates().subscribe(updates::add);

        String session = ledger.call(OpenSession.of("ana")).id();
        String procedure = ledger.call(new WriteMemory(session, Write.procedure("Check the invoice first")))
                .id();
        assertThat(updates.poll(60, TimeUnit.SECONDS).reviews())
                .extracting(ListReviews.Waiting::id)
                .containsExactly(procedure);

        awaitPolls();
        ledger.call(new WriteMemory(session, Write.note("Likes tea")));
        int events = tenant.events().size();
        awaitPolls();
        assertThat(tenant.events()).hasSize(events);

        tenant.admin().call(new ReviewMemory(procedure, Verdict.APPROVE, null));
        assertThat(updates.poll(60, TimeUnit.SECONDS).total()).isZero();
    }

    @Test
    void aSubscriptionThatCannotBeServedEndsWithTheReason() {
        var unknown = queries.subscriptionQuery(
                new GetIncident("inc-none", null, null), IncidentDetail.class, IncidentDetail.class);
        var mistyped = queries.subscriptionQuery(new ListReviews(null, null), ReviewPage.class, String.class);

        assertThatThrownBy(() -> unknown.updates().blockFirst(PATIENCE))
                .isInstanceOfSatisfying(LedgerException.class, refusal -> assertThat(refusal.code())
                        .isEqualTo(RefusalCode.NOT_FOUND));
        assertThatThrownBy(() -> mistyped.updates().blockFirst(PATIENCE)).hasMessageContaining("is a ReviewPage");
    }

    @Test
    void aCommandsIdsReachItsEventsAndNothingElseOfItsMetadataDoes() throws InterruptedException {
        String trace = UUID.randomUUID().toString();
        String text = "ana@example.invalid ".repeat(10_000);
        var events = connector.events().openStream(connector.events().createHeadToken());
        String key = ledger.call(new GetCaller()).key();

        commands.sendAndWait(GenericCommandMessage.asCommandMessage(RegisterSource.of("first", "One"))
                .andMetaData(Map.of("traceId", trace, "correlationId", text, "actor", tenant.adminKey())));
        CommandMessage<?> bare = GenericCommandMessage.asCommandMessage(RegisterSource.of("second", "Two"));
        commands.sendAndWait(bare);

        assertThat(events.nextAvailable().getMetaData())
                .isEqualTo(Map.of("actor", key, "traceId", trace, "correlationId", Correlation.idFor(text)));
        assertThat(events.nextAvailable().getMetaData())
                .isEqualTo(
                        Map.of("actor", key, "traceId", bare.getIdentifier(), "correlationId", bare.getIdentifier()));
        assertThat(new String(tenant.leaf(tenant.events().size() - 2), UTF_8))
                .contains(trace)
                .doesNotContain("ana@");
    }

    /** After two more requests for events, a whole round of updates lies in between. */
    private void awaitPolls() {
        int before = polls.get();
        await().atMost(PATIENCE).until(() -> polls.get() >= before + 2);
    }

    private Ledger watched(Ledger real) {
        return new Ledger() {
            @Override
            public <R> R call(Call<R> call) {
                if (call instanceof ListEvents) {
                    polls.incrementAndGet();
                }
                if (outage.get()) {
                    throw RefusalCode.UNAVAILABLE.because("an outage");
                }
                return real.call(call);
            }

            @Override
            public Ledger withCorrelation(Correlation correlation) {
                return watched(real.withCorrelation(correlation));
            }
        };
    }
}
