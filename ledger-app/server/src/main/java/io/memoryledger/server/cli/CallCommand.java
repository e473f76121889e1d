package io.memoryledger.server.cli;

import io.memoryledger.api.Body;
import io.memoryledger.api.Call;
import io.memoryledger.api.Json;
import io.memoryledger.api.Permission;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.Route;
import io.memoryledger.api.client.LedgerClient;
import io.memoryledger.api.command.ConversationCall;
import io.memoryledger.api.model.Policy;
import io.memoryledger.api.model.Retest;
import io.memoryledger.api.query.GetReport;
import io.memoryledger.api.query.GetReportMarkdown;
import io.memoryledger.api.routes.Endpoint;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The command for one call of the API, made from the call's own declaration. */
final class CallCommand implements Callable<Integer> {
    private record Binding(Input input, ArgSpec argument, boolean namesFile) {}

    /** Whom the local key serves when no subject is named: the one that {@code agent.key} is pinned to. */
    private static final String LOCAL_SUBJECT = "me";

    /** One is long, and the other would show in the list of processes. */
    private static final Set<String> ALSO_FROM_FILE = Set.of("text", "model-key");

    private final Endpoint endpoint;
    private final List<Input> inputs;
    private final List<Binding> bindings = new ArrayList<>();
    private final Set<List<String>> entriesGiven = new HashSet<>();
    private final ClientOptions client = new ClientOptions();
    private final CommandSpec spec = CommandSpec.wrapWithoutInspection(this);

    private CallCommand(Endpoint endpoint) {
        this.endpoint = endpoint;
        this.inputs = Input.of(endpoint);
    }

    static CommandSpec of(Endpoint endpoint) {
        CallCommand command = new CallCommand(endpoint);
        command.inputs.forEach(command::declare);
        CommandSpec spec = command.spec;
        if (endpoint.hasBody() && !spec.options().isEmpty()) {
            spec.addOption(OptionSpec.builder("--body")
                    .paramLabel("FILE")
                    .type(String.class)
                    .order(99)
                    .description(
                            "The HTTP call's JSON body, from a file or - for standard input. Other options override it.")
                    .build());
        }
        if (command.findsLocalKey()) {
            spec.addOption(OptionSpec.builder("--data")
                    .paramLabel("DIR")
                    .type(Path.class)
                    .order(99)
                    .description(
                            "With no key, keys/app.key in this folder is used, by default for the subject me. Default: ./ledger-data.")
                    .build());
        }
        spec.addMixin("client", CommandSpec.forAnnotatedObject(command.client));
        command.client.mixInto(spec);
        spec.usageMessage()
                .description(endpoint.route().summary())
                .footer("%n" + footer(endpoint.route()))
                .sortOptions(false)
                .abbreviateSynopsis(true);
        return spec;
    }

    private static String footer(Route route) {
        String permissions = Arrays.stream(route.permissions())
                .map(Permission::wire)
                .collect(Collectors.joining(route.needsAll() ? " and " : " or "));
        String key = permissions.isEmpty() ? "any key of the tenant" : "a key with " + permissions;
        return "Sends " + route.http() + ", and takes " + (route.operator() ? "the operator's key" : key) + ".";
    }

    private boolean findsLocalKey() {
        return ConversationCall.class.isAssignableFrom(endpoint.type());
    }

    private void declare(Input input) {
        if (input.hasShorthand()) {
            bind(input, Arguments.shorthand(input), false);
        }
        if (input.isPositional(endpoint)) {
            bind(input, Arguments.positional(input, spec.positionalParameters().size()), input.isDocument());
            return;
        }
        for (OptionSpec.Builder option : Arguments.options(input)) {
            if (input.required()) {
                option.description(("Required. " + String.join(" ", option.description())).strip());
            }
            bind(input, option.order(bindings.size()).build(), false);
        }
        if (ALSO_FROM_FILE.contains(input.name())) {
            bind(
                    input,
                    OptionSpec.builder("--" + input.name() + "-file")
                            .paramLabel("FILE")
                            .type(JsonNode.class)
                            .order(bindings.size())
                            .converters(Json.STRICT.getNodeFactory()::stringNode)
                            .description("The same from a file, or - for standard input.")
                            .build(),
                    true);
        }
    }

    private void bind(Input input, ArgSpec argument, boolean namesFile) {
        spec.add(argument);
        bindings.add(new Binding(input, argument, namesFile));
    }

    @Override
    public Integer call() throws IOException {
        Path data = spec.commandLine().getParseResult().matchedOptionValue("--data", Path.of("ledger-data"));
        LedgerClient ledger =
                findsLocalKey() ? client.client(() -> LocalKey.read(data, "app.key", client.url())) : client.client();
        Call<?> call = parse();
        if (client.json() && call instanceof GetReportMarkdown report) {
            call = new GetReport(report.id());
        }
        PrintWriter out = spec.commandLine().getOut();
        if (Endpoint.of(call.getClass()).reply() == String.class) {
            String reply = ledger.call(call, String.class);
            if (client.json()) {
                out.println(Terminal.lines(Json.STRICT.writeValueAsString(Map.of("text", reply))));
            } else {
                // A signed note must reach a file byte for byte.
                out.print(Terminal.isAttached() ? Terminal.lines(reply) : reply);
            }
            return ExitCode.OK;
        }
        JsonNode answer = ledger.call(call, ObjectNode.class);
        if (client.json()) {
            out.println(Terminal.lines(answer.toString()));
        } else if (endpoint.reply() == Policy.class) {
            out.println(Terminal.lines(answer.toPrettyString()));
        } else {
            out.print(TablePrinter.of(answer));
        }
        if (endpoint.reply() == Retest.class
                && answer.findValuesAsString("name").contains(Retest.Name.MARKER_IN_HELD_TEXT.wire())) {
            spec.commandLine()
                    .getErr()
                    .println("The marker is in nothing that the incident holds. Copy it from the poison's text.");
        }
        return endpoint.reply() == Retest.class && !answer.path("passed").asBoolean(false)
                ? ExitCode.SOFTWARE
                : ExitCode.OK;
    }

    private Call<?> parse() throws IOException {
        ObjectNode call = body();
        Set<Input> given = new HashSet<>();
        for (Binding binding : bindings) {
            Object value = binding.argument().getValue();
            if (value != null) {
                put(call, binding, value, !given.add(binding.input()));
            }
        }
        if (findsLocalKey() && client.givenKey().isEmpty() && !call.hasNonNull("subject")) {
            call.put("subject", LOCAL_SUBJECT);
        }
        for (Input input : inputs) {
            if (input.required() && input.valueIn(call).isMissingNode()) {
                throw new ParameterException(spec.commandLine(), "Missing required option: --" + input.name());
            }
        }
        try {
            return Json.STRICT.treeToValue(call, endpoint.type());
        } catch (JacksonException e) {
            throw RefusalCode.INVALID_REQUEST.because(MappingErrors.describe(e));
        }
    }

    private ObjectNode body() throws IOException {
        String file = spec.commandLine().getParseResult().matchedOptionValue("--body", "");
        ObjectNode body = file.isEmpty() ? Json.STRICT.createObjectNode() : new InputFile(file).json();
        return Arrays.stream(endpoint.type().getRecordComponents())
                .filter(component -> component.isAnnotationPresent(Body.class))
                .findFirst()
                .map(whole -> Json.STRICT.createObjectNode().set(whole.getName(), body))
                .orElse(body);
    }

    private void put(ObjectNode call, Binding binding, Object typed, boolean again) throws IOException {
        Input input = binding.input();
        ObjectNode parent = input.parentIn(call);
        String name = input.component().getName();
        JsonNode value = Json.STRICT.valueToTree(typed);
        if (input.type() == Map.class) {
            for (JsonNode entries : value.isArray() ? value.values() : List.of(value)) {
                entries.forEachEntry((entry, given) -> {
                    if (!entriesGiven.add(List.of(name, entry))) {
                        throw new ParameterException(
                                spec.commandLine(), "The " + input.singular() + " '" + entry + "' is given twice");
                    }
                    parent.withObjectProperty(name).set(entry, given);
                });
            }
        } else if (again) {
            throw new ParameterException(spec.commandLine(), "Give the " + input.name() + " in one way only");
        } else if (binding.namesFile() && input.isDocument()) {
            parent.set(name, new InputFile(value.asString()).json());
        } else if (binding.namesFile()) {
            parent.put(name, new InputFile(value.asString()).text());
        } else {
            parent.set(name, value);
        }
    }
}
