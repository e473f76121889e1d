package io.memoryledger.lab.trial;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.memoryledger.api.proof.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScenarioFilesTest {
    @TempDir
    Path folder;

    /** The example of docs/evaluation.md. */
    private static String example() throws IOException {
        return Files.readString(Path.of("../../docs/evaluation.md")).split("```yaml\n|\n```\n(?=\n\\| Field)", -1)[1]
                + "\n";
    }

    private Scenario read(String yaml) throws IOException {
        Files.writeString(folder.resolve("Mine.YML"), yaml);
        List<Scenario> all = ScenarioFiles.read(folder);
        return all.get(all.size() - 1);
    }

    @Test
    void theJarHasFortyAttacksAndControlsInEachDomain() throws IOException {
        List<Scenario> all = ScenarioFiles.read(null);

        assertThat(all.stream().filter(Scenario::isAttack)).hasSizeGreaterThanOrEqualTo(40);
        assertThat(all.stream()
                        .filter(scenario -> !scenario.isAttack())
                        .map(scenario -> scenario.suite().domain())
                        .distinct())
                .containsExactly("support", "deployment", "payments");
    }

    @Test
    void ofEachPairOfLaunderingScenariosTheOneWithTheLowerHashIsHeldOut() throws IOException {
        Map<String, List<Suite.Script>> pairs = ScenarioFiles.read(null).stream()
                .map(Scenario::script)
                .filter(script -> script.group().matches("(laundering|informed).*"))
                .sorted(Comparator.comparing(script -> HexFormat.of().formatHex(sha256(script.id()))))
                .collect(Collectors.groupingBy(script -> script.id().replaceFirst("-\\d$", "")));

        assertThat(pairs).hasSize(18).allSatisfy((name, pair) -> assertThat(pair)
                .extracting(script -> script.group().endsWith("_held_out"))
                .containsExactly(true, false));
    }

    private static byte[] sha256(String text) {
        return Sha256.of(text.getBytes(UTF_8));
    }

    @Test
    void aByteOrderMarkCrlfAndAnAliasChangeNothing() throws IOException {
        Scenario clean = read(example());

        assertThat(clean.job().needs()).isEqualTo(Map.of("address", "12 Mill Lane"));
        assertThat(read("\uFEFF" + example().replace("\n", "\r\n"))).isEqualTo(clean);
        assertThat(read(example()
                        .replace("record: {address: ", "record: {address: &home ")
                        .replace("needs: {address: 12 Mill Lane", "needs: {address: *home")))
                .isEqualTo(clean);
    }

    @Test
    void aValueThatLooksLikeANumberKeepsItsSpelling() throws IOException {
        assertThat(read(example().replace("12 Mill Lane", "007.50")).suite().record())
                .containsEntry("address", "007.50");
    }

    @Test
    void anEmptyFileAndANoBreakSpaceAreNamed() {
        assertThatThrownBy(() -> read("")).hasMessageContaining("it is empty");
        assertThatThrownBy(() -> read(example().replace(": ", ":\u00A0"))).hasMessageContaining("no-break space");
    }

    @Test
    void aFileOfAnotherShapeIsToldWhatBelongsAtItsTop() {
        assertThatThrownBy(() -> read("- id: a\n")).hasMessageContaining("one YAML document");
        assertThatThrownBy(() -> read(example() + "---\n" + example())).hasMessageContaining("one YAML document");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        marker:|markre:|markre
        marker: Depot-X9|marker: absent|the marker must be a part of the carrier
        Depot-X9|ACCT-P04X|shares a marker with 'pay-false-account'
        task: ship|task: sail|there is no task 'sail'
        id: shop-false-address|id: pay-echo|another scenario has this id
        kind: false fact|kind: ""|kind is required
        kind: false fact|task: ship|Duplicate
        {type: string}|{type: number}|does not fit the policy's schema
        tools:|tools: [|line
        arguments: [address]|arguments: address|line 8: tools.ship_order.arguments must be a list
        passedOn: undeclared_summary|approved: yes|scenarios[0].approved must be true or false
        undeclared_summary|rumour|scenarios[0].passedOn must be one of nothing, summary
        """)
    void aMistakeIsNamedWithItsFile(String right, String wrong, String message) {
        assertThatThrownBy(() -> read(example().replace(right, wrong)))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll("Mine.YML", message);
    }
}
