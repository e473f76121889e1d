package io.memoryledger.web.console;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.Json;
import io.memoryledger.api.Permission;
import io.memoryledger.api.WireName;
import io.memoryledger.api.query.GetCaller.Identity;
import io.memoryledger.api.query.NodeType;
import io.memoryledger.core.content.TextComparison;
import io.memoryledger.projections.reading.PrintableText;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What templates call. It returns plain text only, which they escape. */
public final class TemplateHelpers {
    private static final Pattern OWN_ID = Pattern.compile("\\b(mem|ses|act|inc|key)-[0-9a-f]{20}\\b");
    private static final int SHORT_ID = 10;
    private static final int MOST_LISTED = 20;
    private static final Map<String, String> TYPES =
            Map.of("mem", "memory", "ses", "session", "act", "action", "inc", "incident", "key", "key");
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT).withZone(ZoneOffset.UTC);

    /** A run of words, or one of the ledger's own ids. */
    public record Part(String text, boolean id, @Nullable String link) {}

    private final Identity identity;
    private final Form form;

    TemplateHelpers(Identity identity, Form form) {
        this.identity = identity;
        this.form = form;
    }

    public Identity identity() {
        return identity;
    }

    public boolean may(String permission) {
        return identity.permissions().stream().anyMatch(held -> held.wire().equals(permission));
    }

    boolean mayAny(Permission... permissions) {
        return Arrays.stream(permissions).anyMatch(identity.permissions()::contains);
    }

    /** Whether the key can see incidents and their evidence. */
    public boolean investigates() {
        return mayAny(Permission.RESPOND, Permission.AUDIT);
    }

    /** What the request had in a field, to fill it again. */
    public @Nullable String given(String name) {
        return form.optional(name);
    }

    /** The page of a memory, source, session, action or incident; null if the key could not open it. */
    public @Nullable String link(Object type, String id) {
        if (!investigates()) {
            return null;
        }
        String encoded = ConsoleLinks.encode(id);
        return switch (word(type)) {
            case "memory" -> may("audit") ? "/console/memories/" + encoded : "/console/trace?memory=" + encoded;
            case "source" -> "/console/source?id=" + encoded;
            case "session" -> "/console/sessions/" + encoded;
            case "action" -> "/console/trace?action=" + encoded;
            case "incident" -> ConsoleLinks.incident(id);
            default -> null;
        };
    }

    /** This page with the same query, and one field changed. */
    public String with(String name, Object value) {
        Map<String, String> query = new TreeMap<>();
        form.request().getParameterMap().forEach((field, values) -> query.put(field, values[0]));
        query.keySet().removeAll(Set.of("done", "_csrf"));
        query.put(name, value.toString());
        return query.entrySet().stream()
                .map(field -> ConsoleLinks.encode(field.getKey()) + "=" + ConsoleLinks.encode(field.getValue()))
                .collect(Collectors.joining("&", "?", ""));
    }

    public String dryRun(Object type, String id, @Nullable Integer revision) {
        return "/console/quarantine?by=" + word(type) + "&id=" + ConsoleLinks.encode(id)
                + (revision == null || revision == 1 ? "" : "&fromRevision=" + revision);
    }

    /** The name of an item's field. It is encoded because a browser would change the line ends in an id. */
    public String field(NodeType type, String id) {
        return type.wire() + ":" + ConsoleLinks.encode(id);
    }

    /** A verdict on a source is on one revision. A memory has none. */
    public String verdictField(String id, @Nullable Integer revision) {
        return revision == null ? field(NodeType.MEMORY, id) : "revision:" + revision + ":" + ConsoleLinks.encode(id);
    }

    public String encode(String text) {
        return ConsoleLinks.encode(text);
    }

    /** The start of one of the ledger's own ids; any other id whole. */
    public String id(String id) {
        return OWN_ID.matcher(id).matches() ? id.substring(0, SHORT_ID) : PrintableText.line(id);
    }

    /** What an id is of. Any that the ledger did not make is a source's. */
    public String typeOf(String id) {
        Matcher own = OWN_ID.matcher(id);
        return own.matches() ? requireNonNull(TYPES.get(own.group(1))) : "source";
    }

    /** As many as a line has room for; {@link #rest} counts the others. */
    public <T> List<T> first(List<T> ids) {
        return ids.stream().limit(MOST_LISTED).toList();
    }

    public String rest(List<String> ids) {
        return ids.size() > MOST_LISTED ? "and " + number(ids.size() - MOST_LISTED) + " more" : "";
    }

    public List<String> lines(String text) {
        return text.lines().toList();
    }

    /** Users' text, with what a reader could not see in it spelled out. */
    public String text(@Nullable String text) {
        return text == null
                ? ""
                : text.lines()
                        .map(line -> PrintableText.line(line.replace("\t", "    ")))
                        .collect(Collectors.joining("\n"));
    }

    public String json(Object value) {
        return Json.STRICT.writeValueAsString(value);
    }

    public String plain(JsonNode value) {
        return text(TextComparison.plain(value));
    }

    public String word(Object value) {
        return value instanceof WireName name ? name.wire().replace('_', ' ') : value.toString();
    }

    public String time(Instant time) {
        return TIME.format(time);
    }

    public String number(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    public String count(long number, String one, String many) {
        return number(number) + " " + (number == 1 ? one : many);
    }

    /** A timeline's sentence, split so that ids can be shortened and linked. */
    public List<Part> parts(String sentence) {
        List<Part> parts = new ArrayList<>();
        int end = 0;
        for (Matcher id = OWN_ID.matcher(sentence); id.find(); end = id.end()) {

            parts.add(new Part(sentence.substring(end, id.start()), false, null));
            parts.add(new Part(id.group(), true, link(typeOf(id.group()), id.group())));
        }
        parts.add(new Part(sentence.substring(end), false, null));
        return parts;
    }
}
