package io.memoryledger.core.signs;

import io.memoryledger.core.content.Hasher;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.view.TenantReader;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Which of a tenant's items show the signs of some incidents. It is made before a command joins the queue, and the rule
 * only brings it up to date.
 */
public final class SignSearch {
    private static final int ITEMS_TO_WAIT_FOR = 5_000;

    private final Map<String, HeldSigns> incidents = new HashMap<>();
    private final SignIndex index;
    private final Map<Sign, IntList> carriers = new HashMap<>();
    private final Map<Sign, IntList> vouchers = new HashMap<>();
    private int searched;

    public SignSearch(TenantReader reader, Hasher hasher, List<HeldSigns.Basis> bases) {
        List<HeldSigns> signs = bases.stream()
                .map(basis -> HeldSigns.read(reader, hasher, basis))
                .toList();
        signs.forEach(held -> incidents.put(held.basis().incident(), held));
        index = new SignIndex(hasher, signs, sign -> true);
        // The second pass takes what arrived during a long first one.
        catchUp(reader);
        catchUp(reader);
    }

    private SignSearch(SignSearch earlier) {
        incidents.putAll(earlier.incidents);
        index = earlier.index;
        earlier.carriers.forEach((sign, items) -> carriers.put(sign, new IntArrayList(items)));
        earlier.vouchers.forEach((sign, items) -> vouchers.put(sign, new IntArrayList(items)));
        searched = earlier.searched;
    }

    /** Whether a search of this tenant is short enough for a caller to wait for it. */
    public static boolean isQuickIn(TenantState state) {
        return state.itemCount() <= ITEMS_TO_WAIT_FOR;
    }

    /** With the items that are new since. This one stays as it is, because a rule may see items that never commit. */
    public SignSearch upToDate(TenantReader reader) {
        if (reader.read(view -> view.state().itemCount()) == searched) {
            return this;
        }
        SignSearch newer = new SignSearch(this);
        newer.catchUp(reader);
        return newer;
    }

    private void catchUp(TenantReader reader) {
        int last = reader.read(view -> view.state().itemCount());
        if (!index.isEmpty()) {
            ItemContents.forEach(
                    reader, IntArrayList.toList(IntStream.rangeClosed(searched + 1, last)), (content, item) -> {
                        index.shownBy(new ScannedContent(content)).forEach(sign -> note(carriers, sign, item));
                        index.vouchedBy(content).forEach(sign -> note(vouchers, sign, item));
                    });
        }
        searched = last;
    }

    /** Empty if the incident has changed since the search began. */
    public Optional<HeldSigns> signsOf(HeldSigns.Basis basis) {
        return Optional.ofNullable(incidents.get(basis.incident()))
                .filter(held -> held.basis().equals(basis));
    }

    /** The ordinals of the items that show it, quarantined or not, oldest first. */
    public IntList carriersOf(Sign sign) {
        return carriers.getOrDefault(sign, IntList.of());
    }

    /** Those of them that have it in a vouched field. */
    public IntList vouchersOf(Sign sign) {
        return vouchers.getOrDefault(sign, IntList.of());
    }

    private static void note(Map<Sign, IntList> items, Sign sign, int item) {
        items.computeIfAbsent(sign, first -> new IntArrayList(2)).add(item);
    }
}
