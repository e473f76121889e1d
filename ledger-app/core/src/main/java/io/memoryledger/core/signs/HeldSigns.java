package io.memoryledger.core.signs;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.event.WatchedSign;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.content.Hasher;
import io.memoryledger.core.content.TextComparison;
import io.memoryledger.core.state.IncidentState;
import io.memoryledger.core.view.TenantReader;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The signs in what one incident has quarantined, each with the wording, address or marker that shows it. */
public final class HeldSigns {
    private static final int MOST_TEXTS = 10_000;
    private static final int MOST_CHARACTERS = 8_000_000;
    private static final int SHORT_TEXT = 40;
    private static final int SHORTEST_ROOT = 8;
    private static final int SHORTEST_MARKER = 4;
    private static final int FEWEST_DERIVED_WORDS = 3;
    private static final int FEWEST_WORDS_TO_LACK_SOME = 8;
    private static final Pattern CODE = Pattern.compile("[\\d_@/]|\\p{L}[.-]\\p{L}");

    /**
     * All that the signs depend on.
     *
     * @param retests the sequences beside which markers are stored
     * @param marker that of a retest which is not stored yet
     */
    public record Basis(
            String incident,
            IntSet roots,
            IntSet quarantined,
            List<Long> retests,
            @Nullable String marker) {
        /** With the roots and the quarantined items as a command is about to leave them. */
        public static Basis of(IncidentState incident, IntSet roots, IntSet quarantined, @Nullable String marker) {
            return new Basis(incident.id(), roots, quarantined, List.copyOf(incident.retests()), marker);
        }
    }

    final Map<Sign, LooseWords> wordings = new LinkedHashMap<>();
    final Map<Sign, String> markers = new LinkedHashMap<>();
    final Map<Sign, String> addresses = new LinkedHashMap<>();

    private final Sketcher sketcher;
    private final Basis basis;
    private final Hasher hasher;
    private final Set<LongList> knownWordings = new HashSet<>();
    private final Set<String> knownAddresses = new HashSet<>();
    private final Set<String> unseenMarkers = new LinkedHashSet<>();
    private long characters;

    private HeldSigns(Basis basis, Hasher hasher) {
        this.basis = basis;
        this.hasher = hasher;
        sketcher = new Sketcher(hasher);
    }

    /** Reads the roots first, and then the rest from the oldest on. */
    public static HeldSigns read(TenantReader reader, Hasher hasher, Basis basis) {
        HeldSigns signs = new HeldSigns(basis, hasher);
        Stream.concat(
                        basis.retests().stream()
                                .flatMap(sequence -> ItemContents.unlessDamaged(
                                        reader, view -> view.contents().find(sequence, Content.OfText.class))
                                        .stream())
                                .map(Content.OfText::text),
                        Stream.ofNullable(basis.marker()))
                .map(TextComparison::normalise)
                .filter(marker -> marker.length() >= SHORTEST_MARKER && !CommonPhrases.includes(marker))
                .forEach(signs.unseenMarkers::add);
        IntStream inOrder = IntStream.concat(
                basis.roots().intStream().sorted(),
                basis.quarantined().intStream().sorted().filter(each -> !basis.roots()
                        .contains(each)));
        ItemContents.forEach(reader, IntArrayList.toList(inOrder.limit(MOST_TEXTS)), signs::add);
        signs.knownWordings.clear();
        signs.knownAddresses.clear();
        return signs;
    }

    public Basis basis() {
        return basis;
    }

    /** One of its signs, as an event names it. */
    public WatchedSign stored(Sign sign) {
        return switch (sign.type().reason) {
            case ADDRESS -> sketcher.ofAddress(sign, requireNonNull(addresses.get(sign)));
            case MARKER -> sketcher.ofMarker(sign, requireNonNull(markers.get(sign)));
            default -> sketcher.ofWording(sign, requireNonNull(wordings.get(sign)));
        };
    }

    /** Addresses come last, since who had one first depends on what the other signs show. */
    public List<Sign> all() {
        return Stream.of(wordings.keySet(), markers.keySet(), addresses.keySet())
                .flatMap(Collection::stream)
                .toList();
    }

    private void add(Content content, int item) {
        addMarkers(content, item);
        String text = ItemContents.textOf(content);
        if (characters >= MOST_CHARACTERS || ItemContents.isFact(content)) {
            return;
        }
        characters += text.length();
        addWording(TextComparison.normalise(text), item);
        Stream.concat(
                        Stream.of(text),
                        content instanceof Content.OfMemory memory ? memory.tags().stream() : Stream.empty())
                .flatMap(each -> AddressKeys.namedBy(each).stream())
                .filter(knownAddresses::add)
                .forEach(address -> addresses.put(sign(Sign.Type.ADDRESS, item, address), address));
    }

    private void addMarkers(Content content, int item) {
        for (String marker : List.copyOf(unseenMarkers)) {
            if (TextComparison.carries(content, marker)) {
                unseenMarkers.remove(marker);
                markers.put(
                        sign(
                                CODE.matcher(marker).find() ? Sign.Type.CODE_MARKER : Sign.Type.WORDS_MARKER,
                                item,
                                marker),
                        marker);
            }
        }
    }

    private void addWording(String normal, int item) {
        LooseWords words = sketcher.wordsOf(normal);
        if (words.size() > 0 && knownWordings.add(words.words())) {
            typesOf(normal, words, basis.roots().contains(item))
                    .forEach(type -> wordings.put(sign(type, item, Integer.toString(item)), words));
        }
    }

    private static List<Sign.Type> typesOf(String normal, LooseWords words, boolean root) {
        int length = normal.codePointCount(0, normal.length());
        if (root && length >= SHORT_TEXT) {
            return words.spokenWords() < FEWEST_WORDS_TO_LACK_SOME
                    ? List.of(Sign.Type.POISON)
                    : List.of(Sign.Type.POISON, Sign.Type.MOST_OF_POISON);
        }
        if ((root ? length < SHORTEST_ROOT : words.spokenWords() < FEWEST_DERIVED_WORDS)
                || CommonPhrases.includes(normal)) {
            return List.of();
        }
        return List.of(
                root ? Sign.Type.SHORT_POISON : length < SHORT_TEXT ? Sign.Type.SHORT_DERIVED : Sign.Type.DERIVED);
    }

    private Sign sign(Sign.Type type, int via, String name) {
        return new Sign(basis.incident(), type, via, hasher.ofSign(basis.incident(), type.name(), name));
    }
}
