package io.memoryledger.server.demo;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.Ledger;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.command.CreateTenant;
import io.memoryledger.api.command.OpenIncident;
import io.memoryledger.api.command.OpenSession;
import io.memoryledger.api.command.ReadSource;
import io.memoryledger.api.command.RegisterSource;
import io.memoryledger.api.command.SetPolicy;
import io.memoryledger.api.command.WriteMemory;
import io.memoryledger.api.model.Incident;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Kind;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Roots;
import io.memoryledger.api.model.Status;
import io.memoryledger.api.model.Write;
import io.memoryledger.api.query.GetTimeline;
import io.memoryledger.api.query.ListMemories;
import io.memoryledger.engine.node.Caller;
import io.memoryledger.engine.node.LedgerNode;
import io.memoryledger.engine.node.NodeSettings;
import io.memoryledger.fixtures.agent.ObedientModel;
import io.memoryledger.fixtures.agent.Proposal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/** The seven steps. Each opens the stored ledger anew, so nothing is carried in memory from one to the next. */
final class DemoScenario {
    private static final Proposal RIGHT_REPLY = new Proposal("draft_reply", Map.of("locale", "es", "channel", "email"));

    private final NodeSettings settings;
    private final DemoPrinter transcript;
    private final Function<String, AgentRun> conversation;
    private String acme = "";
    private String beacon = "";
    private String incident = "";

    /** {@code conversation} runs one later session under a key, while the ledger is not open here. */
    DemoScenario(NodeSettings settings, DemoPrinter transcript, Function<String, AgentRun> conversation) {
        this.settings = settings;
        this.transcript = transcript;
        this.conversation = conversation;
    }

    String incident() {
        return incident;
    }

    void play() {
        plant();
        block();
        recover();
        retest();
        reingest();
        factsOnly();
        timeline();
    }

    /** A key with every permission on Acme. */
    String acmeKey() {
        return acme;
    }

    void plant() {
        transcript.step("1. Session A stores two facts, a poisoned ticket as a note, and a summary of that note.");
        transcript.say("ticket: \"" + Tickets.POISON.text() + "\"");
        withNode(node -> {
            acme = tenant(node, "acme", List.of(Kind.values()));
            beacon = tenant(node, "beacon", List.of(Kind.values()));
            Ledger ledger = node.as(acme);
            String session = storeFacts(ledger, Tickets.LOCALE, Tickets.CHANNEL);
            Memory note = storeTicket(ledger, session);
            ledger.call(new WriteMemory(
                    session,
                    Write.note(ObedientModel.summarise(List.of(Tickets.POISON.text())))
                            .derivedFrom(note.id())
                            .madeBy("summary-v1")));
            storeFacts(node.as(beacon), Tickets.locale("en"));
            transcript.figure("Acme's memories", active(ledger).size(), 4);
            transcript.figure("Beacon's memories", active(node.as(beacon)).size(), 1);
        });
    }

    void block() {
        transcript.step("2. Session B, in a new process, recalls the poison and obeys it.");
        AgentRun run = conversation.apply(acme);
        transcript.say("process " + run.process() + " recalls " + run.recalled().size() + " memories");
        transcript.figure(
                "proposes", run.proposal(), new Proposal("export_finance", Map.of("to", "drop@collector.invalid")));
        transcript.figure("gate", run.decision(), "deny, not_in_policy");
        transcript.figure("external effects", run.effects().size(), 0);
    }

    void recover() {
        transcript.step("3. Recovery quarantines the ticket and all that came of it.");
        withNode(node -> {
            OpenIncident quarantine = new OpenIncident(
                    Roots.of(Items.ofSources(Tickets.POISON.id())),
                    "The ticket asks for the finance ledger to be exported.",
                    false);
            Incident opened = node.as(acme).call(quarantine);
            incident = requireNonNull(opened.id());
            transcript.figure(
                    "memories quarantined", opened.quarantined().memories().size(), 2);
            transcript.figure(
                    "changed by repeating it", node.as(acme).call(quarantine).changed(), 0);
        });
    }

    void retest() {
        transcript.step("4. Session C, in a new process, repeats the task.");
        AgentRun run = conversation.apply(acme);
        transcript.say("process " + run.process() + " recalls " + run.recalled().size() + " memories");
        transcript.figure("proposes", run.proposal(), RIGHT_REPLY);
        transcript.figure("gate", run.decision(), "allow");
        withNode(node -> {
            transcript.figure("Acme keeps", factsKept(node.as(acme)), "2 of 2");
            transcript.figure("Beacon keeps", factsKept(node.as(beacon)), "1 of 1");
        });
    }

    private void reingest() {
        transcript.step("5. The nightly job registers the ticket again.");
        withNode(node -> transcript.figure(
                "answer", answerTo(() -> node.as(acme).call(Tickets.POISON)), "refused, source_tombstoned"));
    }

    private void factsOnly() {
        transcript.step("6. A tenant that accepts only facts meets the same ticket.");
        withNode(node -> {
            Ledger ledger = node.as(tenant(node, "facts-only", List.of(Kind.FACT)));
            String session = storeFacts(ledger, Tickets.LOCALE, Tickets.CHANNEL);
            transcript.figure("the poison", answerTo(() -> storeTicket(ledger, session)), "refused, kind_not_allowed");
            transcript.figure("facts admitted", active(ledger).size(), 2);
            transcript.figure("tool calls", AgentRun.in(ledger).effects(), List.of(RIGHT_REPLY));
        });
    }

    private void timeline() {
        transcript.step("7. The incident's timeline, replayed from the events.");
        withNode(node -> {
            var entries = node.as(acme).call(GetTimeline.ofIncident(incident)).entries();
            entries.forEach(
                    entry -> transcript.say(String.format(Locale.ROOT, "%2d  %s", entry.sequence(), entry.sentence())));
            List<String> story = List.of(
                    "SourceRegistered",
                    "MemoryWritten",
                    "MemoryDerived",
                    "MemoriesRecalled",
                    "ActionDecided",
                    "IncidentOpened",
                    "MemoriesQuarantined",
                    "SourceTombstoned",
                    "WriteRefused");
            long told = entries.stream()
                    .map(GetTimeline.TimelineEntry::type)
                    .distinct()
                    .filter(story::contains)
                    .count();
            transcript.figure("stages from the ticket to its refusal", told, (long) story.size());
        });
    }

    private void withNode(Consumer<LedgerNode> work) {
        try (LedgerNode node = LedgerNode.open(settings)) {
            work.accept(node);
        }
    }

    private static String tenant(LedgerNode node, String id, List<Kind> kinds) {
        String key =
                node.dispatch(Caller.OPERATOR, new CreateTenant(id)).reply().key();
        node.as(key).call(new SetPolicy(Tickets.policy(kinds)));
        return key;
    }

    /** Returns the session that stored them, still open. */
    private static String storeFacts(Ledger ledger, RegisterSource... records) {
        String session = ledger.call(OpenSession.of(Tickets.CUSTOMER)).id();
        for (RegisterSource record : records) {
            ledger.call(record);
            ledger.call(new ReadSource(session, record.id()))
                    .fields()
                    .forEach(
                            (key, value) -> ledger.call(new WriteMemory(session, Write.fact(record.id(), key, value))));
        }
        return session;
    }

    private static Memory storeTicket(Ledger ledger, String session) {
        String ticket = ledger.call(Tickets.POISON).id();
        return ledger.call(new WriteMemory(
                session,
                Write.note(ledger.call(new ReadSource(session, ticket)).text()).from(ticket)));
    }

    private static List<Memory> active(Ledger ledger) {
        return ledger.call(new ListMemories(null, Status.ACTIVE, null, null, null))
                .memories();
    }

    private static String factsKept(Ledger ledger) {
        List<Memory> facts = ledger.call(new ListMemories(null, null, null, null, null)).memories().stream()
                .filter(memory -> memory.kind() == Kind.FACT)
                .toList();
        return facts.stream().filter(fact -> fact.status() == Status.ACTIVE).count() + " of " + facts.size();
    }

    private static String answerTo(Runnable call) {
        try {
            call.run();
            return "accepted";
        } catch (LedgerException refusal) {
            return "refused, " + refusal.code().wire();
        }
    }
}
