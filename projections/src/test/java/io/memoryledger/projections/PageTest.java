package io.memoryledger.projections;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.memoryledger.projections.reading.Page;
import java.util.List;
import org.junit.jupiter.api.Test;

class PageTest {
    @Test
    void aPageEndsWithTheEntryThatFillsIt() {
        int half = Page.MOST_CHARACTERS / 2;
        List<Integer> lengths = List.of(half, half, 3 * half, 1);

        assertThat(Page.slice(lengths, 10, null, Integer::intValue)).isEqualTo(new Page<>(List.of(half, half), "2"));
        assertThat(Page.slice(lengths, 10, "2", Integer::intValue)).isEqualTo(new Page<>(List.of(3 * half), "3"));
        assertThat(Page.slice(lengths, 10, "3", Integer::intValue)).isEqualTo(new Page<>(List.of(1), null));
    }

    @Test
    void aCursorCanNameAnyEventOfTheLargestTenant() {
        assertThat(Page.position("2147483646", 0)).isEqualTo(Integer.MAX_VALUE - 1);
        assertThatThrownBy(() -> Page.position("2147483648", 0)).hasMessageContaining("cursor");
    }
}
