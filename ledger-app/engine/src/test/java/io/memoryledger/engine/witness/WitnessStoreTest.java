package io.memoryledger.engine.witness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.engine.node.NodeSettings;
import io.memoryledger.engine.node.TestDatabase;
import io.memoryledger.engine.store.Login;
import io.memoryledger.engine.store.WitnessPlace;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A folder and a database behave alike. */
class WitnessStoreTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void filesAreCreatedOnceAppendedInOrderListedMovedAndDeleted(boolean inDatabase) {
        try (WitnessStore store = WitnessStore.open(place(inDatabase), 1)) {
            assertThat(store.list("t")).isEmpty();
            for (String name : List.of("t/a/x", "t/a/deep/y", "t/a-b/x", "t/a_/x", "t/h-1", "t/h-10", "t0/x", "s/x")) {
                assertThat(store.create(name, bytes(name))).isTrue();
            }
            assertThat(store.create("t/h-1", bytes("second"))).isFalse();
            assertThat(store.read("t/h-1")).contains(bytes("t/h-1"));
            assertThat(store.list("t")).containsExactly("a", "a-b", "a_", "h-1", "h-10");
            assertThat(store.isFile("t/a")).isFalse();

            assertThat(store.append("t/a/log", 0, bytes("one"))).isTrue();
            assertThat(store.append("t/a/log", 3, bytes("two"))).isTrue();
            assertThat(List.of(0, 3, 7)).noneMatch(length -> store.append("t/a/log", length, bytes("no")));
            assertThat(store.append("t/a/none", 3, bytes("no"))).isFalse();
            store.replace("t/h-10", bytes("new"));
            store.move("t/a", "aside/a-1");
            store.delete("t/h-1");
            store.delete("t/a_");

            assertThat(store.list("t")).containsExactly("a-b", "h-10");
            assertThat(store.list("aside/a-1")).containsExactly("deep", "log", "x");
            assertThat(store.read("aside/a-1/log")).contains(bytes("onetwo"));
            assertThat(store.read("t/h-10")).contains(bytes("new"));
            assertThat(store.read("t/a/log")).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void nodesShareItAndOtherWorkHasItAlone(boolean inDatabase) {
        WitnessPlace place = place(inDatabase);
        try (WitnessStore first = WitnessStore.open(place, 1);
                WitnessStore second = WitnessStore.open(place, 2)) {
            assertThat(first.lock() && second.lock()).isTrue();
            assertThat(first.isLockedBy(2)).isTrue();
            assertThat(first.isLockedBy(3)).isFalse();
        }
        try (WitnessStore alone = WitnessStore.openAlone(place)) {
            assertThat(alone.lock()).isTrue();
            try (WitnessStore node = WitnessStore.open(place, 1)) {
                assertThat(node.lock()).isFalse();
            }
        }
    }

    private WitnessPlace place(boolean inDatabase) {
        NodeSettings settings = NodeSettings.in(folder);
        return (inDatabase ? settings.withWitnessDatabase(TestDatabase.newPostgresDatabase(), Login.IN_URL) : settings)
                .witnessPlace();
    }

    private static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }
}
