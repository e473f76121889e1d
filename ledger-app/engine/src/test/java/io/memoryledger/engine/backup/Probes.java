package io.memoryledger.engine.backup;

import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.OpenIncident;
import io.memoryledger.core.CommandPreparer;
import io.memoryledger.core.Decider;
import io.memoryledger.core.content.ContentStore;
import io.memoryledger.core.decision.Environment;
import io.memoryledger.core.decision.SearchResults;
import io.memoryledger.core.decision.Submission;
import io.memoryledger.core.state.Snapshot;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.engine.node.LedgerNode;
import io.memoryledger.engine.node.Tenant;
import io.memoryledger.fixtures.model.GeneratedCall;
import io.memoryledger.projections.triage.Triage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Answers commands as a tenant would now, each on a copy of its state, so that none affects the next. */
final class Probes {
    private final LedgerNode node;
    private final Tenant tenant;
    private final byte[] snapshot;
    private final Map<Long, String> written = new HashMap<>();
    private TenantState state;

    Probes(LedgerNode node, String tenant) {
        this.node = node;
        this.tenant = node.tenant(tenant);
        snapshot = this.tenant.read(view -> view.state().snapshot().bytes());
        state = copy();
    }

    /** The reply, or the refusal's code. */
    Object answer(GeneratedCall call) {
        if (state.size() > tenant.size()) {
            state = copy();
            written.clear();
        }
        Environment environment = new Environment(
                node.settings().clock(),
                new Random(1),
                node.secret().hasher(tenant.id()),
                node.limits(),
                new Unsaved());
        try {
            Submission<?> submission = new CommandPreparer(
                            tenant,
                            request -> node.indexes().propose(tenant, request),
                            new Triage(tenant),
                            environment.hasher(),
                            node.limits())
                    .prepare(call.key(), call.command());
            // What a dry run finds outside the lineage depends on texts that a restore may have lost.
            if (call.command() instanceof OpenIncident open && open.dryRun()) {
                submission = new Submission<>(call.key(), open, SearchResults.NONE);
            }
            return new Decider(tenant.id(), state, environment)
                    .decide(submission, state::evolve)
                    .orThrow()
                    .reply();
        } catch (LedgerException refusal) {
            assertThat(refusal.code()).as("%s: %s", call, refusal.detail()).isNotEqualTo(RefusalCode.UNAVAILABLE);
            return refusal.code();
        }
    }

    private TenantState copy() {
        try {
            return Snapshot.read(new ByteArrayInputStream(snapshot));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private final class Unsaved implements ContentStore {
        @Override
        public void put(long sequence, byte[] salt, String json) {
            written.put(sequence, json);
        }

        @Override
        public void erase(List<Long> sequences) {}

        @Override
        public Map<Long, String> readAll(Collection<Long> sequences) {
            Map<Long, String> found = new HashMap<>(tenant.contents().readAll(sequences));
            sequences.stream().filter(written::containsKey).forEach(each -> found.put(each, written.get(each)));
            return found;
        }
    }
}
