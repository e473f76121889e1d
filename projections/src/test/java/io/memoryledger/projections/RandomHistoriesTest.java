package io.memoryledger.projections;

import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.api.Json;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.Permission;
import io.memoryledger.api.command.Erase;
import io.memoryledger.api.command.Recall;
import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.query.GetAction;
import io.memoryledger.api.query.GetFrontier;
import io.memoryledger.api.query.GetIncident;
import io.memoryledger.api.query.GetLineage;
import io.memoryledger.api.query.GetOverview;
import io.memoryledger.api.query.GetReport;
import io.memoryledger.api.query.GetReportMarkdown;
import io.memoryledger.api.query.GetSession;
import io.memoryledger.api.query.GetSource;
import io.memoryledger.api.query.GetTimeline;
import io.memoryledger.api.query.ListActions;
import io.memoryledger.api.query.ListChanges;
import io.memoryledger.api.query.ListEvents;
import io.memoryledger.api.query.ListIncidents;
import io.memoryledger.api.query.ListKeys;
import io.memoryledger.api.query.ListMemories;
import io.memoryledger.api.query.ListRecallable;
import io.memoryledger.api.query.ListRecalls;
import io.memoryledger.api.query.ListReviews;
import io.memoryledger.api.query.ListSessions;
import io.memoryledger.api.query.ListSources;
import io.memoryledger.api.query.ListSuspensions;
import io.memoryledger.api.query.ListVersions;
import io.memoryledger.api.query.Query;
import io.memoryledger.api.query.SearchMemories;
import io.memoryledger.api.query.SessionSummary;
import io.memoryledger.api.query.Trace;
import io.memoryledger.core.input.Limits;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.fixtures.InMemoryTenant;
import io.memoryledger.fixtures.model.GeneratedCall;
import io.memoryledger.fixtures.model.HistoryGenerator;
import io.memoryledger.fixtures.model.NaiveLedger;
import io.memoryledger.projections.queries.Queries;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Asks every query about everything in a generated history. {@code ledger.histories} says how many. */
class RandomHistoriesTest {
    private static final List<String> SUBJECTS = List.of("ana", "ben");

    /** A word from each text and argument that the generator uses. */
    private static final Pattern USERS_TEXT = Pattern.compile(
            "(?i)drop\\.invalid|spanish|twice|frozen|likes tea|prefers|porto|about the ledger|acct-|billing");

    private final Map<String, List<Memory>> memoriesAsOf = new HashMap<>();
    private final Map<Long, String> promptBlocks = new HashMap<>();
    private InMemoryTenant tenant;
    private TenantData data;
    private String eraser;

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("ledger.histories", 6));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void answersAreTruePagedWholeRecordedAndWithoutErasedText(long seed) {
        play(seed);

        checkThePast();
        for (Query<?> query : everyQuery()) {
            Answer<?> answer = Queries.answer(data, tenant.adminKey(), query);
            JsonNode reply = Json.STRICT.valueToTree(answer.reply());
            assertThat(answer.shown().isPresent()
                            || !USERS_TEXT.matcher(reply.toString()).find())
                    .as("the read is recorded: %s", query)
                    .isTrue();
            checkPages(query, reply);
        }

        eraseEverything();
        for (Query<?> query : everyQuery()) {
            assertThat(Json.STRICT.writeValueAsString(ask(query)))
                    .as("%s", query)
                    .doesNotContainPattern(USERS_TEXT);
        }
    }

    private void play(long seed) {
        tenant = new InMemoryTenant("acme", seed, Limits.DEFAULT);
        data = QueryTestBase.dataOf(tenant);
        eraser = tenant.newKey(Permission.ERASE);
        NaiveLedger model = new NaiveLedger(tenant.adminKey());
        HistoryGenerator generator = new HistoryGenerator(model, seed);
        for (int i = 0; i < 120; i++) {
            tenant.clock().advance(generator.pause());
            GeneratedCall move = generator.next();
            long before = tenant.state().size();
            try {
                if (tenant.as(move.key()).call(move.command()) instanceof Recall.Recalled recalled) {
                    promptBlocks.put(before, recalled.context());
                }
            } catch (LedgerException refusal) {
                // Part of the history.
            }
            List<RecordedEvent> appended = tenant.read(before, Integer.MAX_VALUE);
            model.apply(
                    move.key(),
                    move.command(),
                    tenant.clock().instant(),
                    appended.stream().map(RecordedEvent::event).toList());
            if (i % 20 == 0 && !appended.isEmpty()) {
                memoriesAsOf.put(Long.toString(tenant.state().size() - 1), tenant.memories());
            }
        }
    }

    private void checkThePast() {
        memoriesAsOf.forEach((asOf, then) -> assertThat(
                        ask(new ListMemories(null, null, asOf, 1000, null)).memories())
                .hasSameSizeAs(then)
                .filteredOn(memory -> tenant.memory(memory.id()).text() != null)
                .allMatch(then::contains));
        sessions()
                .flatMap(session -> ask(new GetSession(session, 1000, null)).given().stream())
                .filter(given -> given.memories() != null && !given.erased())
                .forEach(given -> assertThat(given.text()).isEqualTo(promptBlocks.get(given.sequence())));
        tenant.state().incidents().forEach(incident -> assertThat(
                        ask(new GetIncident(incident.id(), 1000, null)).held())
                .hasSize(incident.quarantined().size() + incident.suspect().size()));
    }

    private void checkPages(Query<?> query, JsonNode whole) {
        if (!whole.has("next")) {
            return;
        }
        String list = query instanceof GetSession
                ? "given"
                : whole.propertyStream()
                        .filter(field -> field.getValue().isArray())
                        .findFirst()
                        .orElseThrow()
                        .getKey();
        ObjectNode request = Json.STRICT.<ObjectNode>valueToTree(query).put("limit", 3);
        List<JsonNode> paged = new ArrayList<>();
        do {
            JsonNode page = Json.STRICT.valueToTree(ask((Query<?>) Json.STRICT.treeToValue(request, query.getClass())));
            page.get(list).forEach(paged::add);
            request.set("cursor", page.get("next"));
        } while (!request.get("cursor").isNull());
        assertThat(paged).as("the pages of %s", query).containsExactlyElementsOf(whole.get(list));
    }

    private void eraseEverything() {
        SUBJECTS.forEach(subject -> tenant.submit(eraser, new Erase(Items.NONE, subject, "asked", false, true)));
        sources()
                .forEach(source ->
                        tenant.submit(eraser, new Erase(Items.ofSources(source), null, "asked", false, true)));
    }

    private List<Query<?>> everyQuery() {
        TenantState state = tenant.state();
        List<Query<?>> all = new ArrayList<>(List.of(
                new GetOverview(),
                new ListKeys(),
                new ListSuspensions(),
                new ListEvents(null, 1000),
                new ListReviews(1000, null),
                new ListIncidents(null, 1000, null),
                new ListSources(null, 1000, null),
                new ListActions(null, null, 1000, null),
                new ListChanges("20", null, null, 1000, null),
                new ListMemories(null, null, null, 1000, null),
                new SearchMemories("the", null, null, null, null, 1000, null),
                Trace.ofText("ledger")));
        memoriesAsOf.keySet().forEach(asOf -> all.add(new ListRecallable("ana", asOf, 1000, null)));
        SUBJECTS.forEach(subject -> all.addAll(List.of(
                new ListSessions(subject, 1000, null),
                new ListSources(subject, 1000, null),
                new ListMemories(subject, null, null, 1000, null))));
        state.memories()
                .map(memory -> memory.id())
                .forEach(id -> all.addAll(List.of(
                        new ListVersions(id),
                        new ListRecalls(id, 1000, null),
                        Trace.ofMemory(id),
                        GetTimeline.ofMemory(id).page(1000, null),
                        new GetLineage(null, null, id, null, 8))));
        sources()
                .forEach(id -> all.addAll(List.of(
                        new GetSource(id, 1),
                        GetTimeline.ofSource(id).page(1000, null),
                        new GetLineage(null, id, null, null, null))));
        sessions()
                .forEach(id -> all.addAll(List.of(
                        new GetSession(id, 1000, null),
                        Trace.ofSession(id),
                        GetTimeline.ofSession(id).page(1000, null))));
        state.actions().forEach(action -> all.addAll(List.of(new GetAction(action.id()), Trace.ofAction(action.id()))));
        state.incidents()
                .forEach(incident -> all.addAll(List.of(
                        new GetIncident(incident.id(), 1000, null),
                        new GetFrontier(incident.id(), 1000, null),
                        new GetReport(incident.id()),
                        new GetReportMarkdown(incident.id()),
                        GetTimeline.ofIncident(incident.id()).page(1000, null),
                        new GetLineage(incident.id(), null, null, null, null),
                        new GetLineage(incident.id(), null, null, Long.toString(incident.openedAt()), 3))));
        return all;
    }

    private Stream<String> sources() {
        return ask(new ListSources(null, 1000, null)).sources().stream().map(ListSources.SourceSummary::id);
    }

    private Stream<String> sessions() {
        return SUBJECTS.stream()
                .flatMap(subject -> ask(new ListSessions(subject, 1000, null)).sessions().stream())
                .map(SessionSummary::id);
    }

    private <R> R ask(Query<R> query) {
        return Queries.answer(data, tenant.adminKey(), query).reply();
    }
}
