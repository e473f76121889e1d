package io.memoryledger.server.cli;

import io.memoryledger.api.Json;
import io.memoryledger.api.Times;
import io.memoryledger.api.event.Revision;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.ResourceBundle;
import java.util.stream.Stream;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.TypeConversionException;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** The ways to type an {@link Input}. Each is a picocli argument whose values are JSON. */
final class Arguments {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final ResourceBundle HELP = ResourceBundle.getBundle("cli.options", Locale.ROOT);

    private Arguments() {}

    static ArgSpec positional(Input input, int index) {
        return PositionalParamSpec.builder()
                .index(Integer.toString(index))
                .required(true)
                .paramLabel(input.isDocument() ? "FILE" : input.name().toUpperCase(Locale.ROOT))
                .description(input.isDocument() ? "A JSON file, or - for standard input." : help(input))
                .type(JsonNode.class)
                .converters(input.isDocument() ? NODES::stringNode : converter(input.type()))
                .build();
    }

    static ArgSpec shorthand(Input input) {
        return PositionalParamSpec.builder()
                .index("0")
                .arity("0..1")
                .required(false)
                .paramLabel("TEXT")
                .description(HELP.getString(Input.qualifiedName(input.component()) + ".shorthand"))
                .type(JsonNode.class)
                .converters(NODES::stringNode)
                .build();
    }

    static List<OptionSpec.Builder> options(Input input) {
        String name = "--" + input.name();
        Class<?> type = input.valueType();
        if (type == boolean.class || type == Boolean.class) {
            return List.of(OptionSpec.builder(name).type(Boolean.class).description(help(input)));
        } else if (input.type() == Map.class) {
            String entry = help(input) + " Repeat it for more; NAME:=JSON gives a value that is not a string.";
            return List.of(
                    repeated(option("NAME=VALUE", entry, Arguments::entry, "--" + input.singular())),
                    option("JSON", "The same, as one JSON object.", Arguments::object, name + "-json"));
        } else if (type == JsonNode.class) {
            return List.of(
                    option("TEXT", help(input), NODES::stringNode, name),
                    option("JSON", "The same, for a value that is not a string.", Arguments::json, name + "-json"));
        } else if (input.type() == List.class) {
            String[] names = Stream.of("--" + input.singular(), name).distinct().toArray(String[]::new);
            OptionSpec.Builder list =
                    repeated(option(label(input), help(input) + " Repeat it for more.", converter(type), names));
            // An id may have a comma in it, so only fixed words are split.
            return List.of(type.isEnum() ? list.splitRegex(",") : list);
        }
        return List.of(option(label(input), help(input), converter(type), name));
    }

    private static OptionSpec.Builder option(
            String label, String help, ITypeConverter<JsonNode> converter, String... names) {
        return OptionSpec.builder(names)
                .paramLabel(label)
                .description(help.strip())
                .type(JsonNode.class)
                .converters(converter);
    }

    private static OptionSpec.Builder repeated(OptionSpec.Builder option) {
        return option.type(List.class).auxiliaryTypes(JsonNode.class).hideParamSyntax(true);
    }

    private static String help(Input input) {
        String about = Stream.of(input.name(), Input.qualifiedName(input.component()))
                .filter(HELP::containsKey)
                .reduce((general, particular) -> particular)
                .map(HELP::getString)
                .orElse("");
        String choices =
                input.valueType().isEnum() ? " One of: " + String.join(", ", choices(input.valueType())) + "." : "";
        return (about + choices).strip();
    }

    private static String label(Input input) {
        Class<?> type = input.valueType();
        if (type == Instant.class) {
            return "TIME";
        } else if (type == Revision.class) {
            return "SOURCE@N";
        } else if (type.isRecord()) {
            return "JSON";
        } else if (isWholeNumber(type)) {
            return "N";
        }
        String name = input.type() == List.class ? input.singular() : input.name();
        return name.substring(name.lastIndexOf('-') + 1).replace("of", "when").toUpperCase(Locale.ROOT);
    }

    static boolean isWholeNumber(Class<?> type) {
        return type == int.class || type == Integer.class || type == long.class || type == Long.class;
    }

    private static ITypeConverter<JsonNode> converter(Class<?> type) {
        if (type.isEnum()) {
            return word -> choice(type, word);
        } else if (type == Instant.class) {
            return Arguments::time;
        } else if (type == Revision.class) {
            return Arguments::revision;
        } else if (isWholeNumber(type)) {
            return Arguments::wholeNumber;
        }
        return type.isRecord() || type == Map.class ? Arguments::object : NODES::stringNode;
    }

    static List<String> choices(Class<?> type) {
        return Arrays.stream(type.getEnumConstants())
                .map(choice -> Json.STRICT.convertValue(choice, String.class))
                .toList();
    }

    private static JsonNode choice(Class<?> type, String word) {
        return choices(type).stream()
                .filter(choice -> choice.equalsIgnoreCase(word.strip().replace('-', '_')))
                .findFirst()
                .map(NODES::stringNode)
                .orElseThrow(() -> new TypeConversionException("'" + word + "' is not one of " + choices(type)));
    }

    private static JsonNode time(String text) {
        try {
            return NODES.stringNode(Times.parse(text).toString());
        } catch (DateTimeException e) {
            throw new TypeConversionException(
                    "'" + text + "' is not a time with an offset, such as 2026-03-01T09:00:00Z");
        }
    }

    /** A source's id may have an at sign in it too. */
    private static JsonNode revision(String text) {
        int at = text.lastIndexOf('@');
        if (at < 1 || !text.substring(at + 1).matches("[0-9]+")) {
            throw new TypeConversionException("'" + text + "' is not SOURCE@N, such as ticket-7@2");
        }
        return NODES.objectNode()
                .put("source", text.substring(0, at))
                .set("revision", wholeNumber(text.substring(at + 1)));
    }

    private static JsonNode wholeNumber(String text) {
        try {
            return NODES.numberNode(Long.parseLong(text));
        } catch (NumberFormatException e) {
            throw new TypeConversionException("'" + text + "' is not a whole number");
        }
    }

    private static JsonNode entry(String text) {
        int equals = text.indexOf('=');
        if (equals < 1) {
            throw new TypeConversionException("'" + text + "' is not NAME=VALUE or NAME:=JSON");
        }
        String value = text.substring(equals + 1);
        return text.charAt(equals - 1) == ':'
                ? NODES.objectNode().set(text.substring(0, equals - 1), json(value))
                : NODES.objectNode().put(text.substring(0, equals), value);
    }

    private static JsonNode object(String text) {
        JsonNode node = json(text);
        if (!node.isObject()) {
            throw new TypeConversionException("expected a JSON object");
        }
        return node;
    }

    private static JsonNode json(String text) {
        try {
            return Json.STRICT.readValue(text, JsonNode.class);
        } catch (JacksonException e) {
            throw new TypeConversionException("not JSON: " + Json.causeOf(e));
        }
    }
}
