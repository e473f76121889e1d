package io.memoryledger.projections.reading;

import io.memoryledger.api.model.Items;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.view.ItemLists;
import io.memoryledger.projections.Answer;
import io.memoryledger.projections.TenantData;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The start of some items' texts, each on one line. The rest is not kept, since a source can have a megabyte. */
public final class Excerpts {
    private static final int CHARACTERS = 240;
    private static final Pattern SPACES = Pattern.compile("\\s+", Pattern.UNICODE_CHARACTER_CLASS);

    private final Int2ObjectMap<String> excerpts = new Int2ObjectOpenHashMap<>();
    private final Int2ObjectMap<String> origins = new Int2ObjectOpenHashMap<>();

    private Excerpts() {}

    public static Excerpts of(TenantData tenant, IntStream ordinals) {
        Excerpts found = new Excerpts();
        ItemTexts.forEach(tenant, ordinals.distinct(), (content, ordinal) -> {
            found.excerpts.put(ordinal, start(ItemTexts.textOf(content)));
            if (content instanceof Content.OfSource source && source.origin() != null) {
                found.origins.put(ordinal, start(source.origin()));
            }
        });
        return found;
    }

    /** Absent if the item is erased. */
    public @Nullable String get(int ordinal) {
        return excerpts.get(ordinal);
    }

    /** The start of a source's file, URL or command, if the host gave one. */
    public @Nullable String origin(int ordinal) {
        return origins.get(ordinal);
    }

    /** The items that have an excerpt here, for the record of the read. */
    public Items shown(TenantData tenant) {
        return tenant.read(view -> ItemLists.items(view.state(), excerpts.keySet()));
    }

    public <R> Answer<R> shownIn(TenantData tenant, R reply) {
        return Answer.showingIfAny(reply, shown(tenant));
    }

    /** White space is collapsed first, or padding would push a text out of its own excerpt. */
    private static String start(String text) {
        String line = SPACES.matcher(text).replaceAll(" ").strip();
        return line.codePointCount(0, line.length()) <= CHARACTERS
                ? line
                : line.substring(0, line.offsetByCodePoints(0, CHARACTERS)).stripTrailing() + "…";
    }
}
