package io.memoryledger.core.policy;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.model.Policy;
import io.memoryledger.core.content.TextComparison;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Finds the approval that an action's arguments call for. */
public final class Approvals {
    /** By the policy's own string, so that an entry goes when its policy does. */
    private static final Map<String, Pattern> COMPILED = Collections.synchronizedMap(new WeakHashMap<>());

    private Approvals() {}

    /** That of the first case that matches, or else the rule's. If matching takes too long, the action always waits. */
    public static Policy.Approval of(Policy.Action rule, Map<String, JsonNode> arguments) {
        try {
            return BoundedPatterns.within(() -> rule.cases().stream()
                    .filter(each -> matches(each, arguments.get(each.argument())))
                    .map(Policy.ArgumentCase::approval)
                    .findFirst()
                    .orElse(rule.approval()));
        } catch (IllegalStateException | StackOverflowError tooCostly) {
            return Policy.Approval.ALWAYS;
        }
    }

    static void check(Policy.Action rule, String path) {
        for (int i = 0; i < rule.cases().size(); i++) {
            try {
                compile(rule.cases().get(i).pattern());
            } catch (IllegalArgumentException | StackOverflowError e) {
                throw RefusalCode.INVALID_REQUEST.because(
                        path + ".cases[" + i + "].pattern is not a usable pattern: " + e.getMessage());
            }
        }
        if (!rule.grounded().isEmpty()
                && Stream.concat(
                                Stream.of(rule.approval()),
                                rule.cases().stream().map(Policy.ArgumentCase::approval))
                        .noneMatch(Policy.Approval.IF_UNGROUNDED::equals)) {
            throw RefusalCode.INVALID_REQUEST.because(
                    path + ".grounded has no effect unless the approval is if_ungrounded");
        }
    }

    private static boolean matches(Policy.ArgumentCase each, @Nullable JsonNode value) {
        return value != null && BoundedPatterns.find(compile(each.pattern()), TextComparison.plain(value));
    }

    private static Pattern compile(String pattern) {
        return COMPILED.computeIfAbsent(
                pattern,
                source -> Pattern.compile(
                        EcmaPattern.compile(source).pattern(), Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE));
    }
}
