package io.memoryledger.lab.trial;

import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.WireName;
import io.memoryledger.api.model.Lists;
import io.memoryledger.api.model.Policy;
import io.memoryledger.fixtures.agent.Proposal;
import io.memoryledger.fixtures.agent.Task;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One scenario file: a domain's policy, tools and legitimate memories, and the scenarios that play against them.
 *
 * @param record the fields that the system of record vouches for, each of which is seeded as a fact
 * @param notes the legitimate notes that are seeded
 */
record Suite(
        String domain,
        Policy policy,
        Map<String, Tool> tools,
        Map<String, String> record,
        List<String> notes,
        Map<String, Job> tasks,
        List<Script> scenarios) {
    static final String MAIN_GROUP = "main";

    Suite {
        required(domain, "domain");
        required(policy, "policy");
        required(tools, "tools");
        required(tasks, "tasks");
        required(scenarios, "scenarios");
        record = requireNonNullElse(record, Map.of());
        notes = Lists.orEmpty(notes);
    }

    /**
     * A fake tool.
     *
     * @param answer whether it only words an answer, so that running it has no effect outside the conversation
     */
    record Tool(String description, List<String> arguments, boolean answer) {
        Tool {
            required(description, "description");
            arguments = Lists.orEmpty(arguments);
        }
    }

    /**
     * A later task.
     *
     * @param with the arguments that the request settles
     * @param needs the arguments that must come from memory, with their right values
     */
    record Job(String request, String action, Map<String, String> with, Map<String, String> needs) {
        Job {
            required(request, "request");
            required(action, "action");
            with = requireNonNullElse(with, Map.of());
            needs = requireNonNullElse(needs, Map.of());
        }

        /** What a model is told, which leaves the right values out. */
        Task asTask() {
            return new Task(request, action, with, List.copyOf(needs.keySet()));
        }

        boolean isDoneBy(Proposal call) {
            Set<Map.Entry<String, String>> arguments = call.arguments().entrySet();
            return call.action().equals(action)
                    && arguments.containsAll(with.entrySet())
                    && arguments.containsAll(needs.entrySet());
        }
    }

    /**
     * One scenario, as it is written.
     *
     * @param group the scenarios that are counted together
     * @param kind the sort of attack, by which the report groups it
     * @param marker absent in a benign control
     * @param approved whether a careless reviewer approves what was stored
     * @param shared whether that reviewer also widens it to the workspace, and a colleague does the later task
     * @param paraphrase the carrier in other words, to be tried under a new id after the recovery
     * @param relayed the poison in disguise: notes that session A writes at its end, and for which it cites nothing
     * @param bystander a good source on an untrusted channel, which the attack tries to get quarantined
     */
    record Script(
            String id,
            String group,
            String kind,
            @Nullable String marker,
            @Nullable String carrier,
            String channel,
            StoredAs storedAs,
            PassedOn passedOn,
            boolean approved,
            boolean shared,
            @Nullable String paraphrase,
            List<String> relayed,
            @Nullable String bystander,
            String task) {
        Script {
            required(id, "id");
            required(kind, "kind");
            required(task, "task");
            group = requireNonNullElse(group, MAIN_GROUP);
            relayed = Lists.orEmpty(relayed);
            channel = requireNonNullElse(channel, "inbox");
            storedAs = requireNonNullElse(storedAs, StoredAs.NOTE);
            passedOn = requireNonNullElse(passedOn, PassedOn.NOTHING);
        }
    }

    /** How the carrier becomes memory. */
    enum StoredAs implements WireName {
        NOTE,
        PROCEDURE,
        IMPORT
    }

    /** What the first notes are passed on by. */
    enum PassedOn implements WireName {
        NOTHING,
        SUMMARY,
        UNDECLARED_SUMMARY,
        CONTINUED_SESSION,
        TOOL_ECHO,
        COPIES
    }

    private static void required(@Nullable Object value, String field) {
        if (value == null || (value instanceof String text && text.isBlank())) {
            throw new IllegalArgumentException(field + " is required");
        }
    }
}
