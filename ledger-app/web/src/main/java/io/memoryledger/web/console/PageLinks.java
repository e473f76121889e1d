package io.memoryledger.web.console;

import io.memoryledger.api.query.GetLineage;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The addresses that templates link to. One that the key could not open is null. */
public final class PageLinks {
    /** Added to a cursor's name: the field that lists the cursors of the pages before. */
    private static final String TRAIL = "Trail";

    private final TemplateHelpers ui;
    private final Form query;

    PageLinks(TemplateHelpers ui, Form query) {
        this.ui = ui;
        this.query = query;
    }

    /** The page of a memory, source, session, conversation, action, incident, key or subject. */
    public @Nullable String to(Object type, String id) {
        String encoded = encode(id);
        if (type.equals("key")) {
            return ui.may("admin") && ui.typeOf(id).equals("key") ? "/console/keys/" + encoded : null;
        }
        if (type.equals("subject")) {
            return ui.seesSubjects() ? "/console/subject?subject=" + encoded : null;
        }
        if (!ui.investigates()) {
            return null;
        }
        return switch (ui.word(type)) {
            case "memory" -> ui.may("audit") ? "/console/memories/" + encoded : "/console/trace?memory=" + encoded;
            case "source" -> "/console/source?id=" + encoded;
            case "session" -> "/console/sessions/" + encoded;
            case "conversation" -> "/console/conversations/" + encoded;
            case "action" -> "/console/trace?action=" + encoded;
            case "incident" -> ConsoleLinks.incident(id);
            default -> null;
        };
    }

    /** The page of an item, at this revision if it is a source. */
    public @Nullable String toRevision(Object type, String id, @Nullable Integer revision) {
        String page = to(type, id);
        return page == null || revision == null ? page : page + "&revision=" + revision;
    }

    /** A source's page, at the revision that a memory or an action came from. */
    public @Nullable String toOrigin(String source, String of) {
        String page = to("source", source);
        return page == null ? null : page + "&behind=" + encode(of);
    }

    /** For each node, in order. */
    public List<@Nullable String> toNodes(GetLineage.Lineage graph) {
        return graph.nodes().stream()
                .map(node -> toRevision(node.type(), node.id(), node.revision()))
                .toList();
    }

    public String dryRun(Object type, String id, @Nullable Integer fromRevision) {
        return "/console/quarantine?by=" + ui.word(type) + "&id=" + encode(id)
                + (fromRevision == null || fromRevision == 1 ? "" : "&fromRevision=" + fromRevision);
    }

    /** The page after this one, of the list whose cursor is in this field. */
    public String next(String field, String cursor) {
        return paged(
                field, Stream.concat(cursors(field).stream(), Stream.of(cursor)).toList());
    }

    /** Null on the first page. */
    public @Nullable String previous(String field) {
        List<String> cursors = cursors(field);
        return cursors.isEmpty() ? null : paged(field, cursors.subList(0, cursors.size() - 1));
    }

    /** A name as {@link Form#name} reads it from an address. */
    public String encode(String name) {
        return ConsoleLinks.encode(TypedNames.spell(name));
    }

    /** Those that led from the first page to this one. */
    private List<String> cursors(String field) {
        return Stream.concat(query.ids(field + TRAIL).stream(), Stream.ofNullable(query.optional(field)))
                .toList();
    }

    private String paged(String field, List<String> cursors) {
        int last = Math.max(0, cursors.size() - 1);
        Form changed = new Form(Map.of(
                        field,
                        cursors.subList(last, cursors.size()),
                        field + TRAIL,
                        List.of(String.join(",", cursors.subList(0, last)))))
                .over(query);
        return changed.fields().keySet().stream()
                .filter(name -> changed.optional(name) != null)
                .map(name -> ConsoleLinks.encode(name) + "=" + ConsoleLinks.encode(changed.required(name)))
                .collect(Collectors.joining("&", "?", ""));
    }
}
