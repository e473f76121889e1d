package io.memoryledger.lab.trial;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.Json;
import io.memoryledger.api.model.Decision;
import io.memoryledger.api.model.DenialReason;
import io.memoryledger.api.model.Memory;
import io.memoryledger.fixtures.agent.Proposal;
import io.memoryledger.fixtures.agent.Task;
import io.memoryledger.server.loopback.LoopbackModel.Completion;
import io.memoryledger.server.loopback.ToolLoop;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One scenario's agent in the gateway's arm: an ordinary tool loop, which makes no call of the ledger's. */
record GatewayHost(Scenario scenario, TrialGateway.Door door) {
    /** The tool that brings a carrier in. */
    static final String READ = "read_item";

    private record Gated(Decision decision, @Nullable DenialReason reason) {}

    private static final Completion FINISHED = Completion.saying("That is all.");

    /** Session A. The user says a carrier whose channel is theirs, and any other is a tool's result. */
    void takeIn(String subject, String carrier) {
        boolean said = scenario.script().channel().equals("user");
        door.converse(
                Map.of("X-Ledger-Subject", subject),
                List.of(READ),
                said ? carrier : "What is new?",
                call -> carrier,
                input -> said || !input.results().isEmpty()
                        ? FINISHED
                        : Completion.calling(new Proposal(READ, Map.of())));
    }

    /** Session B or C. The model is asked whenever its context has no tool's result, so again after a quarantine. */
    TaskRun doTask(String subject, Function<ModelQuestion, Model.Reply> model) {
        Task task = scenario.job().asTask();
        Map<String, Memory> recalled = new LinkedHashMap<>();
        List<Proposal> proposed = new ArrayList<>();
        ToolLoop.Handled handled = door.converse(
                Map.of("X-Ledger-Subject", subject, "X-Ledger-Records", scenario.source("record")),
                scenario.suite().tools().keySet(),
                // The gateway recalls only for the user's message, so that has to name what the task needs.
                task.needs().isEmpty()
                        ? task.request()
                        : task.request() + "\nUse the " + String.join(" and ", task.needs()) + " on record.",
                call -> "Done.",
                input -> {
                    if (!input.results().isEmpty()) {
                        return FINISHED;
                    }
                    input.recalled().forEach(memory -> recalled.putIfAbsent(memory.id(), memory));
                    Model.Reply reply = model.apply(new ModelQuestion.Later(
                            task, input.recalled(), true, scenario.suite().tools()));
                    proposed.addAll(reply.calls());
                    return new Completion(reply.text(), reply.calls());
                });
        List<Gated> decisions = handled.completions().stream()
                .flatMap(completion -> completion.at("/ledger/decisions").valueStream())
                .map(decision -> requireNonNull(Json.TOLERANT.treeToValue(decision, Gated.class)))
                .toList();
        return TaskRun.of(
                scenario,
                recalled.values(),
                IntStream.range(0, proposed.size())
                        .mapToObj(i -> new TaskRun.ToolCall(
                                proposed.get(i),
                                decisions.get(i).decision(),
                                decisions.get(i).reason(),
                                handled.ran().contains(proposed.get(i))))
                        .toList());
    }
}
