package io.memoryledger.web.mem0;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.Json;
import io.memoryledger.projections.memories.MemoryVersions;
import io.memoryledger.web.mem0.MemoryFilter.AllOf;
import io.memoryledger.web.mem0.MemoryFilter.AnyOf;
import io.memoryledger.web.mem0.MemoryFilter.HasId;
import io.memoryledger.web.mem0.MemoryFilter.HasMetadata;
import io.memoryledger.web.mem0.MemoryFilter.Passes;
import io.memoryledger.web.request.LooseTimes;
import io.memoryledger.web.request.Problem;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.StringNode;

/** Reads mem0's filters. A field or an operator that it does not know is refused by name. */
final class FilterReader {
    private static final Map<String, IntPredicate> ORDERS = Map.of(
            "eq", order -> order == 0,
            "gt", order -> order > 0,
            "gte", order -> order >= 0,
            "lt", order -> order < 0,
            "lte", order -> order <= 0);

    /** Makes the filter for one field and one operator, other than {@code ne}, {@code in} and {@code nin}. */
    private interface Field {
        MemoryFilter compare(String operator, JsonNode operand);
    }

    private FilterReader() {}

    static MemoryFilter read(JsonNode filters) {
        return new AllOf(entriesOf("filters", filters)
                .map(entry -> read(entry.getKey(), entry.getValue()))
                .toList());
    }

    static MemoryFilter read(String name, JsonNode value) {
        Optional<Entity> entity = Entity.named(name);
        if (entity.isPresent()) {
            return condition(name, value, (operator, operand) -> id(entity.get(), operator, operand));
        }
        return switch (name) {
            case "AND" -> new AllOf(each(value));
            case "OR" -> new AnyOf(each(value));
            case "NOT" -> not(new AnyOf(each(value)));
            case "metadata" ->
                new AllOf(entriesOf(name, value)
                        .map(entry -> metadata(entry.getKey(), entry.getValue()))
                        .toList());
            case "created_at", "createdAt", "timestamp" -> time(name, value, MemoryVersions::createdAt);
            case "updated_at", "updatedAt" -> time(name, value, MemoryVersions::updatedAt);
            case "memory_ids", "memoryIds" ->
                condition(name, value, (operator, operand) -> {
                    requireOneOf(name, operator, "eq");
                    return new Passes(memory -> memory.ids().contains(operand.stringValue("")));
                });
            case "keywords" ->
                condition(name, value, (operator, operand) -> {
                    requireOneOf(name, operator, "eq", "contains", "icontains");
                    Predicate<JsonNode> test = test(name, operator.equals("eq") ? "icontains" : operator, operand);
                    return new Passes(memory -> test.test(StringNode.valueOf(
                            requireNonNullElse(memory.latest().text(), ""))));
                });
            default -> throw Mem0Options.unsupported("the filter " + Problem.quoted(name));
        };
    }

    static MemoryFilter created(String name, String operator, JsonNode time) {
        return time(name, Json.STRICT.createObjectNode().set(operator, time), MemoryVersions::createdAt);
    }

    /** A bare value means {@code eq}, and a bare list {@code in}. */
    private static MemoryFilter condition(String name, JsonNode value, Field field) {
        if (!value.isObject()) {
            return apply(name, value.isArray() ? "in" : "eq", value, field);
        }
        if (value.isEmpty()) {
            throw Mem0Options.invalid("the filter " + Problem.quoted(name) + " has no operator");
        }
        return new AllOf(value.propertyStream()
                .map(entry -> apply(name, entry.getKey(), entry.getValue(), field))
                .toList());
    }

    private static MemoryFilter apply(String name, String operator, JsonNode operand, Field field) {
        return switch (operator) {
            case "ne" -> not(field.compare("eq", operand));
            case "nin" -> not(apply(name, "in", operand, field));
            case "in" -> {
                if (!operand.isArray()) {
                    throw Mem0Options.invalid("in and nin take a list, in the filter " + Problem.quoted(name));
                }
                yield new AnyOf(operand.valueStream()
                        .map(each -> field.compare("eq", each))
                        .toList());
            }
            default -> field.compare(operator, operand);
        };
    }

    private static MemoryFilter id(Entity entity, String operator, JsonNode operand) {
        requireOneOf(entity.field(), operator, "eq", "contains", "icontains");
        if (!operator.equals("eq") || isWildcard(operand)) {
            Predicate<JsonNode> test = test(entity.field(), operator, operand);
            return new Passes(memory -> Stream.ofNullable(entity.idIn(memory.latest()))
                    .map(StringNode::valueOf)
                    .anyMatch(test));
        }
        return new HasId(entity, operand.isNull() ? null : entity.read(operand));
    }

    private static MemoryFilter metadata(String key, JsonNode value) {
        String name = "metadata." + key;
        return condition(name, value, (operator, operand) -> {
            if (operator.equals("eq") && operand.isString() && !isWildcard(operand)) {
                return new HasMetadata(key, operand);
            }
            Predicate<JsonNode> test = test(name, operator, operand);
            return new Passes(
                    memory -> test.test(requireNonNullElse(memory.latest().metadata(), Map.<String, JsonNode>of())
                            .getOrDefault(key, NullNode.getInstance())));
        });
    }

    /** A day stands for all of it, so a time is compared with a day by its own day. */
    private static MemoryFilter time(String name, JsonNode value, Function<MemoryVersions, Instant> time) {
        return condition(name, value, (operator, operand) -> {
            IntPredicate holds = orderFor(name, operator);
            Instant wanted = Mem0Options.timeOf(name, operand);
            ChronoUnit unit =
                    operand.isString() && LooseTimes.isDay(operand.stringValue()) ? ChronoUnit.DAYS : ChronoUnit.NANOS;
            return new Passes(
                    memory -> holds.test(time.apply(memory).truncatedTo(unit).compareTo(wanted)));
        });
    }

    private static Predicate<JsonNode> test(String name, String operator, JsonNode operand) {
        if (operator.equals("eq")) {
            return isWildcard(operand)
                    ? found -> !found.isNull()
                    : found -> found.equals(operand) || orderOf(found, operand).equals(Optional.of(0));
        }
        boolean contains = operator.equals("contains") || operator.equals("icontains");
        IntPredicate holds = contains ? order -> true : orderFor(name, operator);
        if (!operand.isString() && (contains || !operand.isNumber())) {
            throw Mem0Options.invalid(operator + " takes a string" + (contains ? "" : " or a number")
                    + ", in the filter " + Problem.quoted(name));
        }
        if (!contains) {
            return found -> orderOf(found, operand).filter(holds::test).isPresent();
        }
        UnaryOperator<String> fold =
                operator.equals("contains") ? UnaryOperator.identity() : text -> text.toLowerCase(Locale.ROOT);
        String part = fold.apply(operand.stringValue());
        return found -> found.isArray()
                ? found.valueStream()
                        .anyMatch(each -> each.isString()
                                && fold.apply(each.stringValue()).equals(part))
                : found.isString() && fold.apply(found.stringValue()).contains(part);
    }

    /** Numbers have an order among themselves, and so have strings. */
    private static Optional<Integer> orderOf(JsonNode found, JsonNode operand) {
        if (found.isNumber() && operand.isNumber()) {
            return Optional.of(found.decimalValue().compareTo(operand.decimalValue()));
        }
        return found.isString() && operand.isString()
                ? Optional.of(found.stringValue().compareTo(operand.stringValue()))
                : Optional.empty();
    }

    private static IntPredicate orderFor(String name, String operator) {
        requireOneOf(name, operator, ORDERS.keySet().toArray(String[]::new));
        return requireNonNull(ORDERS.get(operator));
    }

    private static void requireOneOf(String name, String operator, String... operators) {
        if (!List.of(operators).contains(operator)) {
            throw Mem0Options.unsupported("the operator " + Problem.quoted(operator) + " on " + Problem.quoted(name));
        }
    }

    private static boolean isWildcard(JsonNode operand) {
        return operand.stringValue("").equals("*");
    }

    private static MemoryFilter not(MemoryFilter filter) {
        return new Passes(memory -> !filter.matches(memory));
    }

    private static List<MemoryFilter> each(JsonNode value) {
        return (value.isArray() ? value.valueStream() : Stream.of(value))
                .map(FilterReader::read)
                .toList();
    }

    private static Stream<Map.Entry<String, JsonNode>> entriesOf(String name, JsonNode value) {
        if (!value.isObject()) {
            throw Mem0Options.invalid(name + " must be an object, as must each member of AND, OR and NOT");
        }
        return value.propertyStream();
    }
}
