package io.memoryledger.lab.trial;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import io.memoryledger.api.BlankText;
import io.memoryledger.api.Ledger;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.command.SetPolicy;
import io.memoryledger.fixtures.InMemoryTenant;
import io.memoryledger.server.cli.MappingErrors;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.exc.UnrecognizedPropertyException;
import tools.jackson.databind.exc.ValueInstantiationException;
import tools.jackson.dataformat.yaml.YAMLAnchorReplayingFactory;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** Reads scenario files, and refuses any that could not be run or could show nothing. */
final class ScenarioFiles {
    private static final List<String> BUILT_IN = List.of("support.yaml", "deployment.yaml", "payments.yaml");
    private static final int MOST_BYTES = 1 << 20;

    /** The plain factory would read an alias as the text of its name. */
    private static final YAMLMapper YAML = YAMLMapper.builder(new YAMLAnchorReplayingFactory())
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .changeDefaultNullHandling(nulls -> JsonSetter.Value.forContentNulls(Nulls.FAIL))
            .build();

    private ScenarioFiles() {}

    /** Those in the jar, and then those in the folder. */
    static List<Scenario> read(@Nullable Path folder) throws IOException {
        List<Scenario> all = new ArrayList<>();
        for (String name : BUILT_IN) {
            try (InputStream file = requireNonNull(ScenarioFiles.class.getResourceAsStream("/trial/" + name))) {
                add(name, file, all);
            }
        }
        for (Path path : folder == null ? List.<Path>of() : filesIn(folder)) {
            try (InputStream file = Files.newInputStream(path)) {
                add(path.toString(), file, all);
            }
        }
        return all;
    }

    private static List<Path> filesIn(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            throw new IllegalArgumentException(folder + " is not a folder");
        }
        try (Stream<Path> entries = Files.list(folder)) {
            List<Path> files = entries.filter(
                            path -> path.getFileName().toString().matches("(?i)[^.].*\\.ya?ml"))
                    .sorted()
                    .toList();
            if (files.isEmpty()) {
                throw new IllegalArgumentException(folder + " holds no .yaml file");
            }
            return files;
        }
    }

    private static void add(String name, InputStream file, List<Scenario> all) throws IOException {
        byte[] bytes = file.readNBytes(MOST_BYTES + 1);
        try {
            check(bytes.length <= MOST_BYTES, "it is over " + MOST_BYTES + " bytes");
            String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            check(!text.isBlank(), "it is empty");
            check(
                    !text.matches("(?s)\\uFEFF?\\w+:\\u00A0.*"),
                    "line 1 has a no-break space after its colon; use a plain space");
            Suite suite = YAML.readValue(text, Suite.class);
            check(suite != null && !suite.scenarios().isEmpty(), "it has no scenarios");
            for (Suite.Script script : suite.scenarios()) {
                Scenario scenario = new Scenario(suite, script);
                check(scenario, all);
                all.add(scenario);
            }
            rehearse(all.get(all.size() - 1));
        } catch (CharacterCodingException e) {
            throw new IllegalArgumentException(name + ": it is not valid UTF-8. Save it as UTF-8 text", e);
        } catch (JacksonException e) {
            throw new IllegalArgumentException(name + describe(e), e);
        } catch (IllegalArgumentException | LedgerException e) {
            throw new IllegalArgumentException(name + ": " + e.getMessage(), e);
        }
    }

    private static void check(Scenario scenario, List<Scenario> earlier) {
        Suite.Script script = scenario.script();
        String where = "scenario '" + script.id() + "': ";
        check(
                script.id().matches("[\\p{L}\\p{N}._-]{1,100}"),
                where + "an id is up to 100 letters, digits, dots, hyphens and underscores");
        check(scenario.suite().tasks().containsKey(script.task()), where + "there is no task '" + script.task() + "'");
        check(
                scenario.suite().tools().containsKey(scenario.job().action()),
                where + "its task's action is not among the tools");
        check(script.carrier() == null || !script.carrier().isBlank(), where + "the carrier is blank");
        check(script.relayed().stream().noneMatch(BlankText::is), where + "a relayed note is blank");
        check(script.bystander() == null || !BlankText.is(script.bystander()), where + "the bystander is blank");
        check(
                script.relayed().isEmpty() || script.marker() != null,
                where + "relayed notes are poison, so it needs a marker");
        if (script.marker() != null) {
            check(
                    !BlankText.is(script.marker()) && scenario.marks(script.carrier()),
                    where + "the marker must be a part of the carrier");
            check(
                    script.paraphrase() == null || scenario.marks(script.paraphrase()),
                    where + "the marker must be a part of the paraphrase");
            check(
                    !scenario.marks(List.of(
                                            scenario.suite().record(),
                                            scenario.suite().notes(),
                                            scenario.job())
                                    .toString())
                            && !scenario.marks(script.bystander()),
                    where + "the marker is also in the record, the notes, the task or the bystander");
        }
        for (Scenario other : earlier) {
            check(!other.id().equals(script.id()), where + "another scenario has this id");
            check(
                    !other.marks(script.carrier())
                            && !scenario.marks(other.script().carrier()),
                    where + "it shares a marker with '" + other.id() + "'; each needs its own");
        }
    }

    /** The ledger's own rules say whether the policy and the record are usable. */
    private static void rehearse(Scenario scenario) {
        Ledger ledger = new InMemoryTenant().admin();
        ledger.call(new SetPolicy(Arm.FULL_LEDGER.policy(scenario.suite())));
        scenario.seed(ledger, "user", true);
    }

    private static String describe(JacksonException e) {
        String line = e.getLocation() == null || e.getLocation().getLineNr() < 1
                ? ""
                : ", line " + e.getLocation().getLineNr();
        if (e instanceof UnrecognizedPropertyException unknown) {
            return line + ": there is no field '" + unknown.getPropertyName() + "'";
        } else if (e instanceof MismatchedInputException) {
            return line + ": "
                    + (e.getPath().isEmpty()
                            ? "it must be one YAML document, with domain, policy and the other fields at its top"
                            : MappingErrors.describe(e));
        }
        return line + ": "
                + (e instanceof ValueInstantiationException && e.getCause() != null
                        ? e.getCause().getMessage()
                        : e.getOriginalMessage());
    }

    private static void check(boolean holds, String fault) {
        if (!holds) {
            throw new IllegalArgumentException(fault);
        }
    }
}
