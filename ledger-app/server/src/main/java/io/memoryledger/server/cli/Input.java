package io.memoryledger.server.cli;

import io.memoryledger.api.routes.Endpoint;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One value that a call takes on the command line. Nested records are flattened into these.
 *
 * @param path the names that lead to it in the call's JSON
 * @param name what it is typed as, in the plural for a list or a map
 */
record Input(List<String> path, String name, RecordComponent component, boolean required) {
    /** {@code --key} is the caller's own key. */
    private static final Map<String, String> RENAMED = Map.of("Write.key", "fact-key", "SetModel.key", "model-key");

    private static final Set<String> SHORTHANDS = Set.of("AddMessages.messages", "Search.query");

    private static final Set<String> RESERVED = Set.of("url", "key", "key-file", "json", "body", "help");

    static List<Input> of(Endpoint endpoint) {
        List<Input> inputs = new ArrayList<>();
        flatten(endpoint.type(), List.of(), "", true, inputs);
        return inputs;
    }

    private static void flatten(Class<?> type, List<String> parent, String prefix, boolean required, List<Input> into) {
        RecordComponent[] components = type.getRecordComponents();
        boolean siblings = Arrays.stream(components).filter(Input::flattens).count() > 1;
        for (RecordComponent component : components) {
            List<String> path = Stream.concat(parent.stream(), Stream.of(component.getName()))
                    .toList();
            String name = prefix + RENAMED.getOrDefault(qualifiedName(component), hyphenated(component.getName()));
            boolean needed = required && !component.getAnnotatedType().isAnnotationPresent(Nullable.class);
            if (flattens(component)) {
                flatten(component.getType(), path, siblings ? name + "-" : prefix, needed, into);
            } else {
                Class<?> held = component.getType();
                boolean hasDefault = held == List.class || held == Map.class || held == boolean.class;
                into.add(new Input(
                        path, RESERVED.contains(name) ? "for-" + name : name, component, needed && !hasDefault));
            }
        }
    }

    /** A record with maps in it, such as a policy, is a document that people keep in a file. */
    private static boolean flattens(RecordComponent component) {
        return component.getType().isRecord()
                && Arrays.stream(component.getType().getRecordComponents())
                        .noneMatch(inner -> inner.getType() == Map.class);
    }

    static String qualifiedName(RecordComponent component) {
        return component.getDeclaringRecord().getSimpleName() + "." + component.getName();
    }

    private static String hyphenated(String name) {
        return name.replaceAll("([A-Z])", "-$1").toLowerCase(Locale.ROOT);
    }

    Class<?> type() {
        return component.getType();
    }

    /** The type of one value: that of the elements, for a list. */
    Class<?> valueType() {
        return type() == List.class
                ? ResolvableType.forType(component.getGenericType())
                        .getGeneric()
                        .toClass()
                : type();
    }

    boolean isDocument() {
        return type().isRecord();
    }

    /** What the call is about comes straight after its words. */
    boolean isPositional(Endpoint endpoint) {
        return path.size() == 1 && (endpoint.inPath(path.get(0)) || isDocument() || (required && name.equals("id")));
    }

    /** Whether its text may also stand alone after the command's words. */
    boolean hasShorthand() {
        return SHORTHANDS.contains(qualifiedName(component));
    }

    String singular() {
        return name.equals("continues") ? name : name.replaceFirst("ies$", "y").replaceFirst("(?<![su])s$", "");
    }

    JsonNode valueIn(ObjectNode call) {
        return call.at("/" + String.join("/", path));
    }

    ObjectNode parentIn(ObjectNode call) {
        ObjectNode parent = call;
        for (String step : path.subList(0, path.size() - 1)) {
            parent = parent.withObjectProperty(step);
        }
        return parent;
    }
}
