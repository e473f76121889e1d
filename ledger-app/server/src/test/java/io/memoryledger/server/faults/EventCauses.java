package io.memoryledger.server.faults;

import io.memoryledger.api.command.Command;
import io.memoryledger.api.command.GiveVerdicts;
import io.memoryledger.api.command.OpenIncident;
import io.memoryledger.api.command.OpenSession;
import io.memoryledger.api.command.ReadSource;
import io.memoryledger.api.command.Recall;
import io.memoryledger.api.command.RegisterSource;
import io.memoryledger.api.command.WriteMemories;
import io.memoryledger.api.event.CaptureEvent.MemoriesRecalled;
import io.memoryledger.api.event.CaptureEvent.MemoryWritten;
import io.memoryledger.api.event.CaptureEvent.SessionOpened;
import io.memoryledger.api.event.CaptureEvent.SourceRead;
import io.memoryledger.api.event.CaptureEvent.SourceRegistered;
import io.memoryledger.api.event.CaptureEvent.WriteRefused;
import io.memoryledger.api.event.Event;
import io.memoryledger.api.event.IncidentEvent.IncidentOpened;
import io.memoryledger.api.event.IncidentEvent.VerdictsGiven;
import java.util.Optional;

/**
 * Ties events to the commands that caused them. That takes a workload in which a session has a record of its own name,
 * and reads, recalls and writes once each, and in which an incident has its own roots and one verdict.
 */
final class EventCauses {
    private EventCauses() {}

    static String of(Command<?> command) {
        if (command instanceof RegisterSource source) {
            return "register " + source.id();
        } else if (command instanceof OpenSession open) {
            return "open " + open.records();
        } else if (command instanceof ReadSource read) {
            return "read " + read.session();
        } else if (command instanceof Recall recall) {
            return "recall " + recall.session();
        } else if (command instanceof WriteMemories batch) {
            return "write " + batch.session();
        } else if (command instanceof OpenIncident open) {
            return "quarantine " + open.roots();
        }
        return "judge " + ((GiveVerdicts) command).id();
    }

    /** Empty for an event that is never a command's first. */
    static Optional<String> of(Event event) {
        if (event instanceof SourceRegistered source) {
            return Optional.of("register " + source.source());
        } else if (event instanceof SessionOpened open) {
            return Optional.of("open " + open.records());
        } else if (event instanceof SourceRead read) {
            return Optional.of("read " + read.session());
        } else if (event instanceof MemoriesRecalled recall) {
            return Optional.of("recall " + recall.session());
        } else if (event instanceof MemoryWritten written) {
            return Optional.of("write " + written.session());
        } else if (event instanceof WriteRefused refused) {
            return Optional.of(
                    refused.session() == null ? "register " + refused.source() : "write " + refused.session());
        } else if (event instanceof IncidentOpened open) {
            return Optional.of("quarantine " + open.roots());
        }
        return event instanceof VerdictsGiven verdicts ? Optional.of("judge " + verdicts.incident()) : Optional.empty();
    }
}
