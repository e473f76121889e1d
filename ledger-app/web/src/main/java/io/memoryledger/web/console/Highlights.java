package io.memoryledger.web.console;

import io.memoryledger.api.model.Evidence;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds a finding's evidence in the text that it is about. Evidence that was encoded or spelled out is only listed. */
public final class Highlights {
    /** A run of the text. */
    public record Run(String text, boolean marked) {}

    private Highlights() {}

    static List<Run> in(String text, List<Evidence> evidence) {
        String pieces = evidence.stream()
                .flatMap(Highlights::piecesOf)
                .filter(piece -> !piece.isBlank())
                .sorted(Comparator.comparingInt(String::length).reversed())
                .map(Pattern::quote)
                .collect(Collectors.joining("|"));
        List<Run> runs = new ArrayList<>();
        int end = 0;
        if (!pieces.isEmpty()) {
            // A term may be a stem, so only its start must be that of a word. Some scripts mark no word's start.
            Matcher found = Pattern.compile("(?iu)(?<![a-z0-9](?=[a-z0-9]))(?:" + pieces + ")")
                    .matcher(text);
            for (; found.find(); end = found.end()) {
                runs.add(new Run(text.substring(end, found.start()), false));
                runs.add(new Run(found.group(), true));
            }
        }
        runs.add(new Run(text.substring(end), false));
        return runs;
    }

    private static Stream<String> piecesOf(Evidence evidence) {
        return switch (evidence.kind()) {
            case WORDING -> Stream.of(evidence.value().split(", ", -1));
            case MEANING, LINKED_SUSPECT, LANGUAGE, NOT_COMPARED -> Stream.of();
            default -> Stream.of(evidence.value());
        };
    }
}
