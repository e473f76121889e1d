package io.memoryledger.server.imports;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MarkdownImportTest extends ImportFileCase {
    private static final String SAMPLE = """
      ---
      title: Notes
      ---
      Before any heading,
      on two lines.

      # Ana
      ## Food
      - Likes **tea**
      - Allergies:
        1. peanuts
      -

      ## Work
      Deploy with:
      ```sh
      # not a heading
      - not an item
      ```
      <!-- hidden -->

      | Tool | Use |
      |---|:-:|
      | a \\| b | c |

      > Quoted
      """;

    @Test
    void eachItemParagraphAndRowIsANoteUnderItsHeadings() throws IOException {
        assertThat(notes(SAMPLE))
                .map(note -> note.line() + " " + note.text())
                .containsExactly(
                        "4 Before any heading,\non two lines.",
                        "9 Ana > Food: Likes **tea**",
                        "10 Ana > Food: Allergies:",
                        "11 Ana > Food > Allergies: peanuts",
                        "15 Ana > Work: Deploy with:\n# not a heading\n- not an item",
                        "24 Ana > Work: Tool: a | b; Use: c",
                        "26 Ana > Work: Quoted");
        assertThat(file(SAMPLE).validate().skipped()).isEqualTo(2);
    }

    @Test
    void aHeadingWithNothingUnderItIsANote() throws IOException {
        assertThat(texts("# Ana\n## Is vegan\n## Work\n### Leaves at five\n# Pets\n- a cat\n## Hates dogs"))
                .containsExactly("Ana: Is vegan", "Ana > Work: Leaves at five", "Pets: a cat", "Pets: Hates dogs");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '!', textBlock = """
            Never do these:~~- a~- b~~After. ! Never do these: a;Never do these: b;After.
            **Avoid:**~1. a~~2. b            ! **Avoid**: a;**Avoid**: b
            Forbidden~~* a                   ! Forbidden: a
            Shun the following.~~- a         ! Shun the following.;Shun the following.: a
            Ana is vegan.~~- a               ! Ana is vegan.;a
            Never:~~On Fridays:~- a~~b       ! Never > On Fridays: a;b
            Never say:~~> a~~b               ! Never say: a;b
            Never run:~~x | y~-|-~a | b      ! 'Never run: x: a; y: b'
            Never:~~-                        ! Never:
            Never:~§~- a~§~b~ § ~c~§         ! Never:;a;b;c
            """)
    void aLeadInStaysWithWhatItIntroducesAndASectionSignDivides(String markdown, String notes) throws IOException {
        assertThat(String.join(";", texts(markdown.replace('~', '\n')))).isEqualTo(notes);
    }

    @Test
    void aLongLeadInIsANoteAndItsEndGoesWithEachItem() throws IOException {
        String story = "It went wrong once. ".repeat(40);

        List<String> texts = texts("- " + story + "So never:\n  - a\n");

        assertThat(texts.get(0)).isEqualTo(story + "So never:");
        assertThat(texts.get(1)).startsWith("It went").endsWith("So never: a").hasSizeLessThan(600);
    }

    @Test
    void aFileSavedOnWindowsReadsLikeACleanOne() throws IOException {
        ImportSummary clean = file(SAMPLE).validate();
        assertThat(file("\uFEFF" + SAMPLE.replace("\n", "\r\n") + "\r\n").validate())
                .isEqualTo(clean);
    }

    @Test
    void markdownMayStartWithABracketOrQuoteJson() throws IOException {
        assertThat(texts("[Home](a.md) is the index")).hasSize(1);
        assertThat(texts("[TOC]\n\n- tea")).hasSize(2);
        assertThat(texts("[2025-01-02] Moved house")).hasSize(1);
        assertThat(texts(json("Send:\n```\n{'memory': 'x'}\n```"))).hasSize(1);
    }

    @Test
    void aLongFileReadsLikeItsSections() throws IOException {
        String section = SAMPLE.substring(SAMPLE.indexOf("# Ana")).replace("\n", "\r\n");
        List<ImportedNote> once = notes(section);
        Random random = new Random(5);
        StringBuilder file = new StringBuilder();
        List<ImportedNote> expected = new ArrayList<>();
        for (long above = 0; file.length() < 600_000; ) {
            for (ImportedNote note : once) {
                expected.add(ImportedNote.plain(note.text(), List.of(), above + note.line()));
            }
            int blanks = random.nextInt(5);
            file.append(section).append("\r\n".repeat(blanks));
            above += section.lines().count() + blanks;
        }
        assertThat(notes(file.toString())).isEqualTo(expected);
    }

    @Test
    void aNoBreakSpaceAfterAMarkerStillStartsAHeadingOrAnItem() throws IOException {
        assertThat(notes("#\u00A0Food\n- tea\n-\u00A0rice\n")).isEqualTo(notes("# Food\n- tea\n- rice\n"));
    }

    @Test
    void oneListMayBeLongButOneParagraphMayNot() throws IOException {
        assertThat(file("- an item of a long list\n".repeat(20_000)).validate().notes())
                .isEqualTo(20_000);
        assertRefused("- a\n\n" + "x".repeat(70_000), 3, "64 KiB");
        assertRefused("- a\n\n" + "word\n".repeat(100_000), 3, "64 KiB");
        assertRefused("a\n\u0000", 2, "NUL");
    }
}
