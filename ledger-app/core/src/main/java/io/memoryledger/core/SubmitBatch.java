package io.memoryledger.core;

import io.memoryledger.core.decision.Environment;
import io.memoryledger.core.decision.Submission;
import java.util.List;
import org.axonframework.modelling.command.TargetAggregateIdentifier;

/** The Axon command: the submissions that share one commit, to be decided in order. */
public record SubmitBatch(
        @TargetAggregateIdentifier String tenant, List<Submission<?>> submissions, Environment environment) {}
