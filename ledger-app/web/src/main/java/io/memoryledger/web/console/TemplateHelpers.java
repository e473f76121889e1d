package io.memoryledger.web.console;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.Json;
import io.memoryledger.api.Permission;
import io.memoryledger.api.WireName;
import io.memoryledger.api.model.Evidence;
import io.memoryledger.api.model.Verdict;
import io.memoryledger.api.query.ActionSummary;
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
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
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
    public record Part(String text, boolean id) {}

    private final Identity identity;
    private final Form form;
    private final Function<String, Optional<String>> keyNames;
    private final Set<Long> leftOut;

    TemplateHelpers(Identity identity, Form form, Function<String, Optional<String>> keyNames, Set<Long> leftOut) {
        this.keyNames = keyNames;
        this.leftOut = leftOut;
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

    public boolean seesSubjects() {
        return investigates() || mayAny(Permission.ERASE);
    }

    /** What the request had in a field, to fill it again. */
    public @Nullable String given(String name) {
        return form.optional(name);
    }

    /** Whether a field of this name was sent with this value, among others. */
    public boolean gave(String name, String value) {
        return form.all(name).contains(value);
    }

    /** The name of the field that marks a memory or a whole source. */
    public String field(NodeType type, String id) {
        return VerdictFields.of(type, id);
    }

    /** A verdict on a source is on one revision. A memory has none. */
    public String verdictField(String id, @Nullable Integer revision) {
        return revision == null ? VerdictFields.of(NodeType.MEMORY, id) : VerdictFields.of(id, revision);
    }

    /** The start of one of the ledger's own ids, or a key's name; any other id whole. */
    public String id(String id) {
        return OWN_ID.matcher(id).matches() ? keyName(id).orElse(id.substring(0, SHORT_ID)) : name(id);
    }

    /** Absent unless this is the id of a key that has a name. */
    Optional<String> keyName(String id) {
        return typeOf(id).equals("key") ? keyNames.apply(id).map(this::name) : Optional.empty();
    }

    /** A name that a user chose, whole. */
    public String name(String name) {
        return TypedNames.spell(name);
    }

    /** The sequences of the events whose text this page had to leave out. */
    public List<Long> leftOut() {
        return List.copyOf(leftOut);
    }

    /** What stands in the place of a text that is absent. */
    public String noText() {
        return leftOut.isEmpty() ? "Its text was erased." : "Its text was altered or erased, and is not shown.";
    }

    /** Where an action stands now, in a word or two. */
    public String standing(ActionSummary action) {
        if (action.outcome() != null) {
            return action.outcome().wire();
        }
        return switch (action.decision()) {
            case ALLOW -> "allowed";
            case DENY -> "denied";
            case NEEDS_APPROVAL ->
                action.review() == null
                        ? "needs approval"
                        : action.review() == Verdict.APPROVE ? "approved" : "rejected";
        };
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

    public String rest(List<?> ids) {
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

    public List<Highlights.Run> highlighted(String text, List<Evidence> evidence) {
        return Highlights.in(text(text), evidence);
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

    /** For a time that is only kept to the minute, where seconds would claim too much. */
    public String minute(Instant time) {
        String whole = time(time);
        return whole.substring(0, whole.lastIndexOf(':'));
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

            parts.add(new Part(sentence.substring(end, id.start()), false));
            parts.add(new Part(id.group(), true));
        }
        parts.add(new Part(sentence.substring(end), false));
        return parts;
    }
}
