package io.memoryledger.core.watch;

import io.memoryledger.api.model.Kind;
import io.memoryledger.core.incident.OutsideSuspects;
import io.memoryledger.core.signs.Sign;
import io.memoryledger.core.signs.SignSearch;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.SourceRevision;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.state.TrustedItems;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Keeps good items from being swept in: which signs are too common to count, and whom a sign does not concern. */
record SignRules(OutsideSuspects suspects) {
    /** A sign that this many trusted or cleared items show is the tenant's own. One could be a warning about it. */
    private static final int ENOUGH_GOOD_USES = 3;

    /** This many texts that each differ from a root in a few words come from a template. */
    private static final int TEMPLATE_USES = 10;

    boolean isCommon(Sign sign, SignSearch search) {
        IntList carriers = search.carriersOf(sign);
        int first = carriers.intStream()
                .filter(suspects.quarantined()::contains)
                .findFirst()
                .orElse(sign.via());
        List<Item> others = carriers.intStream()
                .filter(ordinal -> !suspects.quarantined().contains(ordinal))
                .mapToObj(suspects.state()::item)
                .toList();
        // A page and the notes on it are one use.
        Predicate<Item> ownUse = item -> item.derivedFrom().stream()
                .noneMatch(parent -> Collections.binarySearch(carriers, parent.ordinal()) >= 0);
        Predicate<Item> earlier =
                item -> item.ordinal() < first && !(sign.type() == Sign.Type.ADDRESS && suspects.has(item.ordinal()));
        return atLeast(sign.type().earlierUses, others, earlier.and(ownUse))
                || (sign.type() == Sign.Type.MOST_OF_POISON && atLeast(TEMPLATE_USES, others, ownUse))
                || others.stream().anyMatch(this::isRevisionBeforePoison)
                || search.vouchersOf(sign).intStream().anyMatch(each -> !suspects.quarantined()
                        .contains(each))
                || atLeast(
                        ENOUGH_GOOD_USES,
                        others,
                        item -> suspects.judgedHarmless(item.ordinal())
                                || (isExcused(sign, item) && ownUse.test(item)));
    }

    /** Whether showing this sign makes the item a suspect. */
    static boolean concerns(Sign sign, Item item) {
        Item via = item.state().item(sign.via());
        if (item instanceof StoredMemory memory && memory.kind() == Kind.FACT) {
            return false;
        }
        return !isExcused(sign, item)
                && switch (sign.type()) {
                    // A repair leaves most of a source as it was.
                    case MOST_OF_POISON ->
                        !(item instanceof SourceRevision && item.id().equals(via.id()));
                    case SHORT_DERIVED -> subjectOf(item) == null || Objects.equals(subjectOf(item), subjectOf(via));
                    default -> true;
                };
    }

    /** Otherwise a page could list a user's contacts, and so stop every conversation in which the user names one. */
    private static boolean isExcused(Sign sign, Item item) {
        TrustedItems trust = item.state().trust();
        return switch (sign.type()) {
            case POISON, MOST_OF_POISON, SHORT_POISON, CODE_MARKER, WORDS_MARKER -> false;
            case DERIVED, SHORT_DERIVED, ADDRESS ->
                trust.trusted(item) && !trust.trusted(item.state().item(sign.via()));
        };
    }

    private boolean isRevisionBeforePoison(Item item) {
        return item instanceof SourceRevision revision
                && revision.source()
                        .newestFirst()
                        .takeWhile(later -> later.number() > revision.number())
                        .anyMatch(later -> suspects.roots().contains(later.ordinal()));
    }

    private static boolean atLeast(int count, List<Item> items, Predicate<Item> test) {
        return items.stream().filter(test).limit(count).count() == count;
    }

    private static @Nullable String subjectOf(Item item) {
        return item instanceof SourceRevision revision ? revision.source().subject() : ((StoredMemory) item).subject();
    }
}
