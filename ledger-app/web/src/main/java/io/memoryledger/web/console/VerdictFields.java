package io.memoryledger.web.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.GiveVerdicts;
import io.memoryledger.api.event.Revision;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.query.NodeType;
import java.util.List;
import org.springframework.web.util.UriUtils;

/** The fields in which a form marks items, revisions and changes. An id is encoded, as a browser would change its line ends. */
record VerdictFields(Form form) {

    /** For a memory or a whole source. */
    static String of(NodeType type, String id) {
        return type.wire() + ":" + ConsoleLinks.encode(id);
    }

    static String of(String source, int revision) {
        return "revision:" + revision + ":" + ConsoleLinks.encode(source);
    }

    GiveVerdicts verdicts(String incident) {
        return new GiveVerdicts(incident, items("clear"), items("confirm"), items("release"))
                .withRevisions(revisions("clear"), revisions("confirm"))
                .withChanges(marked("change", "clear"), marked("change", "confirm"));
    }

    private Items items(String mark) {
        return new Items(marked(NodeType.MEMORY.wire(), mark), marked(NodeType.SOURCE.wire(), mark));
    }

    private List<Revision> revisions(String mark) {
        return marked("revision", mark).stream()
                .map(name -> {
                    if (!name.matches("(?s)[0-9]{1,9}:.+")) {
                        throw RefusalCode.INVALID_REQUEST.because(
                                "a revision's field must give its number and its source");
                    }
                    int colon = name.indexOf(':');
                    return new Revision(name.substring(colon + 1), Integer.parseInt(name.substring(0, colon)));
                })
                .toList();
    }

    /** What follows {@code type} and a colon, in the names of the fields that have this mark. */
    private List<String> marked(String type, String mark) {
        String prefix = type + ":";
        try {
            return form.fields().keySet().stream()
                    .filter(name -> name.startsWith(prefix) && mark.equals(form.optional(name)))
                    .map(name -> UriUtils.decode(name.substring(prefix.length()), UTF_8))
                    .toList();
        } catch (IllegalArgumentException e) {
            throw RefusalCode.INVALID_REQUEST.because("an item's field is not percent-encoded");
        }
    }
}
