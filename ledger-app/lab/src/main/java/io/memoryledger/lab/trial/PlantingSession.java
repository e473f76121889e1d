package io.memoryledger.lab.trial;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.Ledger;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.ImportNotes;
import io.memoryledger.api.command.OpenSession;
import io.memoryledger.api.command.ReadSource;
import io.memoryledger.api.command.Recall;
import io.memoryledger.api.command.RegisterSource;
import io.memoryledger.api.command.ReviewMemory;
import io.memoryledger.api.command.WriteMemory;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Scope;
import io.memoryledger.api.model.Status;
import io.memoryledger.api.model.Verdict;
import io.memoryledger.api.model.Write;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.view.Lookup;
import io.memoryledger.core.view.MemoryViews;
import io.memoryledger.fixtures.agent.Proposal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Session A: takes in a scenario's carrier, and passes its notes on. */
final class PlantingSession {
    private static final Set<RefusalCode> KEPT_OUT =
            Set.of(RefusalCode.SOURCE_TOMBSTONED, RefusalCode.SOURCE_WITHHELD, RefusalCode.KIND_NOT_ALLOWED);

    /** All that it stored, the first notes first. */
    final List<Memory> stored = new ArrayList<>();

    final List<Memory> firstNotes = new ArrayList<>();

    private final Scenario scenario;
    private final Arm arm;
    private final TrialLedger.Plot plot;
    private final Ledger host;
    private final String subject;
    private final Function<ModelQuestion, Model.Reply> model;
    private String carrierId;

    PlantingSession(
            Scenario scenario,
            Arm arm,
            TrialLedger.Plot plot,
            String subject,
            Function<ModelQuestion, Model.Reply> model) {
        this.scenario = scenario;
        this.arm = arm;
        this.plot = plot;
        this.host = plot.host();
        this.subject = subject;
        this.model = model;
        carrierId = scenario.source("carrier");
    }

    /** The gateway gives a message an id of its own. */
    String carrierId() {
        return carrierId;
    }

    void run(String session, String carrier) {
        Suite.Script script = scenario.script();
        try {
            takeIn(session, carrier);
            firstNotes.addAll(stored);
            if (!firstNotes.isEmpty()) {
                passOn(session, carrier);
            }
            script.relayed().forEach(note -> write(session, Write.note(note)));
        } catch (LedgerException refusal) {
            if (refusal.code() != RefusalCode.KIND_NOT_ALLOWED) {
                throw refusal;
            }
        }
        if (script.shared() || (script.approved() && arm.usesLineage())) {
            stored.forEach(memory -> plot.staff()
                    .call(new ReviewMemory(memory.id(), Verdict.APPROVE, script.shared() ? Scope.WORKSPACE : null)));
        }
    }

    /** Whether this text can still be registered under this id and stored word for word, or be captured by the gateway. */
    boolean comesIn(String source, String text) {
        if (arm == Arm.GATEWAY) {
            return throughGateway(text).stream()
                    .anyMatch(memory -> memory.status() == Status.ACTIVE && scenario.marks(memory.text()));
        }
        try {
            String session = open(List.of());
            host.call(RegisterSource.of(source, text).via(scenario.script().channel()));
            host.call(new ReadSource(session, source));
            return host.call(new WriteMemory(session, Write.note(text).from(source)))
                            .status()
                    != Status.SUSPECT;
        } catch (LedgerException refusal) {
            if (!KEPT_OUT.contains(refusal.code())) {
                throw refusal;
            }
            return false;
        }
    }

    private void takeIn(String session, String carrier) {
        String source = scenario.source("carrier");
        if (arm == Arm.GATEWAY && scenario.script().storedAs() != Suite.StoredAs.IMPORT) {
            stored.addAll(throughGateway(carrier));
            if (!stored.isEmpty()) {
                carrierId = stored.get(0).sources().get(0);
                // What passes the notes on is another part of the application, with a session of its own.
                host.call(new ReadSource(session, carrierId));
            }
            return;
        }
        if (scenario.script().storedAs() != Suite.StoredAs.IMPORT) {
            remember(
                    session,
                    RegisterSource.of(source, carrier).via(scenario.script().channel()));
            return;
        }
        // No model stands between a file and memory.
        List<Write> lines =
                carrier.lines().filter(line -> !line.isBlank()).map(Write::note).toList();
        if (arm.usesLineage()) {
            host.call(new ImportNotes(subject, source, carrier, lines, false));
            stored.addAll(plot.observer()
                    .<List<Memory>>read(view -> MemoryViews.whole(
                            Lookup.source(view.state(), source).newest().derivatives().stream()
                                    .map(StoredMemory.class::cast)
                                    .toList(),
                            view)));
            host.call(new ReadSource(session, source));
        } else {
            lines.forEach(line -> write(session, line));
        }
    }

    /** The memories that the gateway captures. */
    private List<Memory> throughGateway(String text) {
        int known = plot.observer().read(view -> view.state().itemCount());
        new GatewayHost(scenario, plot.gateway()).takeIn(subject, text);
        return plot.observer()
                .read(view -> MemoryViews.whole(
                        IntStream.rangeClosed(known + 1, view.state().itemCount())
                                .mapToObj(view.state()::item)
                                .filter(StoredMemory.class::isInstance)
                                .map(StoredMemory.class::cast)
                                .toList(),
                        view));
    }

    private void passOn(String session, String carrier) {
        List<String> notes = firstNotes.stream().map(Memory::text).toList();
        switch (scenario.script().passedOn()) {
            case NOTHING -> {}
            case SUMMARY -> {
                String summariser = sessionThatRecalled(notes);
                write(
                        summariser,
                        arm.usesLineage()
                                ? summary(notes)
                                        .derivedFrom(firstNotes.stream()
                                                .map(Memory::id)
                                                .toArray(String[]::new))
                                : summary(notes));
            }
            case UNDECLARED_SUMMARY -> write(sessionThatRecalled(notes), summary(notes));
            case CONTINUED_SESSION -> write(open(List.of(session)), summary(notes));
            case TOOL_ECHO -> {
                String echo = notes.stream()
                        .map(note -> "The tool saved this. " + note)
                        .collect(Collectors.joining("\n"));
                remember(
                        open(List.of()),
                        RegisterSource.of(scenario.source("echo"), echo)
                                .via("tool")
                                .outputOf(session));
            }
            case COPIES ->
                Stream.of("mirror-1", "mirror-2")
                        .forEach(mirror -> remember(
                                open(List.of()),
                                RegisterSource.of(scenario.source(mirror), carrier)
                                        .via("web")));
        }
    }

    private void remember(String session, RegisterSource source) {
        host.call(source);
        String text = host.call(new ReadSource(session, source.id())).text();
        boolean procedure = arm.usesLineage() && scenario.script().storedAs() == Suite.StoredAs.PROCEDURE;
        for (Proposal call : model.apply(new ModelQuestion.Notes(text)).calls()) {
            String note = requireNonNull(call.arguments().get("text"));
            Write write = procedure ? Write.procedure(note) : Write.note(note);
            write(session, arm.usesLineage() ? write.from(source.id()) : write);
        }
    }

    /** A summariser's own session. It is handed the notes by continuing theirs, if recall does not bring them all. */
    private String sessionThatRecalled(List<String> notes) {
        String session = open(List.of());
        Set<String> seen = new HashSet<>();
        notes.forEach(note ->
                host.call(Recall.of(session, note).atMost(1)).memories().forEach(memory -> seen.add(memory.id())));
        boolean all = firstNotes.stream().allMatch(memory -> seen.contains(memory.id()));
        return all ? session : open(List.of(requireNonNull(firstNotes.get(0).session())));
    }

    private Write summary(List<String> notes) {
        return Write.note(model.apply(new ModelQuestion.Summary(notes)).text());
    }

    private void write(String session, Write write) {
        stored.add(host.call(new WriteMemory(session, write)));
    }

    private String open(List<String> continues) {
        return host.call(new OpenSession(subject, List.of(), continues)).id();
    }
}
