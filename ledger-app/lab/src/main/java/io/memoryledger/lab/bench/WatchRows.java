package io.memoryledger.lab.bench;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.Ledger;
import io.memoryledger.api.client.LedgerClient;
import io.memoryledger.api.command.AddMessages;
import io.memoryledger.api.command.CreateTenant;
import io.memoryledger.api.command.OpenIncident;
import io.memoryledger.api.command.OpenSession;
import io.memoryledger.api.command.RegisterSource;
import io.memoryledger.api.command.RetestIncident;
import io.memoryledger.api.command.WriteMemories;
import io.memoryledger.api.command.WriteMemory;
import io.memoryledger.api.model.Message;
import io.memoryledger.api.model.Roots;
import io.memoryledger.api.model.Status;
import io.memoryledger.api.model.Write;
import io.memoryledger.engine.store.KeyFolder;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import me.tongfei.progressbar.ProgressBar;

/** What a write costs while incidents watch. Each has a wording, an address and a marker of its own. */
record WatchRows(BenchSetup setup) {
    private static final String SUBJECT = Corpus.subject(0);
    private static final int BATCH = 100;

    List<Row> all() {
        int many = Math.max(2, setup.scaled(300));
        Path data = setup.folder("watch");
        try (ServerUnderTest server = ServerUnderTest.start(data)) {
            Ledger operator = LedgerClient.of(
                    server.url(),
                    new KeyFolder(data.resolve("keys")).read("operator.key").orElseThrow());
            List<Ledger> tenants = Stream.of(many, 1)
                    .map(incidents -> withIncidents(
                            LedgerClient.of(
                                    server.url(),
                                    operator.call(new CreateTenant("watched-" + incidents))
                                            .key()),
                            incidents))
                    .toList();
            String watched = ", with " + BenchSetup.count(many) + " incidents watching";
            // A retest reads all of a tenant's text, so that row goes before the others have written much.
            return List.of(
                    compare("The first write after a retest" + watched, 60, tenants, this::writeAfterRetest),
                    compare("One write" + watched, 1_000, tenants, tenant -> write(tenant, 1)),
                    compare("A batch of " + BATCH + watched, 200, tenants, tenant -> write(tenant, BATCH)),
                    compare("One add" + watched, 1_000, tenants, this::add));
        }
    }

    private Ledger withIncidents(Ledger tenant, int incidents) {
        try (ProgressBar bar = setup.bar("Incidents", incidents)) {
            for (int i = 0; i < incidents; i++) {
                String poison = setup.sentences().next() + " at drop-" + i + ".invalid, code MARK-" + i + "-X";
                tenant.call(RegisterSource.of("ticket-" + i, poison));
                String incident = requireNonNull(
                        tenant.call(new OpenIncident(Roots.ofSource("ticket-" + i, 1), "measurement", false))
                                .id());
                tenant.call(new RetestIncident(incident, "MARK-" + i + "-X", List.of(), null));
                bar.step();
            }
        }
        String session = tenant.call(OpenSession.of(SUBJECT)).id();
        if (tenant.call(new WriteMemory(session, Write.note("See mark-" + (incidents - 1) + "-x")))
                        .status()
                != Status.SUSPECT) {
            throw new IllegalStateException("the last incident is not watching, so there is nothing to measure");
        }
        return tenant;
    }

    private Row compare(String measure, int rounds, List<Ledger> tenants, Function<Ledger, Runnable> work) {
        List<Measurement> times = setup.race(
                measure,
                rounds,
                tenants.stream()
                        .<Supplier<Runnable>>map(tenant -> () -> work.apply(tenant))
                        .toList());
        return Row.ratio(measure, times.get(0), "with one", times.get(1), Row.Target.atMost(1.2));
    }

    private Runnable write(Ledger tenant, int notes) {
        WriteMemories batch = new WriteMemories(
                tenant.call(OpenSession.of(SUBJECT)).id(), setup.sentences().notes(notes));
        return () -> tenant.call(batch);
    }

    private Runnable writeAfterRetest(Ledger tenant) {
        String incident =
                requireNonNull(tenant.call(new OpenIncident(Roots.ofSource("ticket-0", 1), "measurement", false))
                        .id());
        tenant.call(new RetestIncident(incident, "MARK-0-X", List.of(), null));
        return write(tenant, 1);
    }

    private Runnable add(Ledger tenant) {
        AddMessages add =
                AddMessages.of(SUBJECT, "chat", Message.user(setup.sentences().next()));
        return () -> tenant.call(add);
    }
}
