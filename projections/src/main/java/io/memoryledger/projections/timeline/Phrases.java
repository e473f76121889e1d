package io.memoryledger.projections.timeline;

import io.memoryledger.api.WireName;
import io.memoryledger.api.event.ItemRefs;
import io.memoryledger.api.event.Revision;
import io.memoryledger.api.model.Items;
import java.util.List;
import java.util.Set;

/** The parts of a sentence that list things. */
record Phrases(Set<String> focus) {
    private static final int MOST_NAMED = 3;

    String memories(List<String> ids) {
        return listed("memory", "memories", ids);
    }

    String sources(List<String> ids) {
        return listed("source", "sources", ids.stream().distinct().toList());
    }

    String sessions(List<String> ids) {
        return listed("session", "sessions", ids);
    }

    String items(Items items) {
        if (items.sources().isEmpty() || items.memories().isEmpty()) {
            return items.sources().isEmpty() ? memories(items.memories()) : sources(items.sources());
        }
        return sources(items.sources()) + " and " + memories(items.memories());
    }

    String items(ItemRefs refs) {
        return items(new Items(
                refs.memories(), refs.sources().stream().map(Revision::source).toList()));
    }

    /** A verdict is on one revision, so any but the first is named. */
    String judged(ItemRefs refs) {
        boolean revised = refs.sources().stream().anyMatch(each -> each.revision() > 1);
        return items(refs)
                + (revised && refs.sources().size() <= MOST_NAMED
                        ? " ("
                                + joined(refs.sources().stream()
                                        .map(each -> "revision " + each.revision() + " of " + each.source())
                                        .toList())
                                + ")"
                        : "");
    }

    /** A long list is counted, and only what the timeline is about is named. */
    private String listed(String one, String many, List<String> ids) {
        if (ids.isEmpty()) {
            return "nothing";
        }
        if (ids.size() <= MOST_NAMED) {
            return (ids.size() == 1 ? one : many) + " " + joined(ids);
        }
        List<String> named =
                ids.stream().filter(focus::contains).limit(MOST_NAMED).toList();
        return ids.size() + " " + many + (named.isEmpty() ? "" : ", among them " + joined(named));
    }

    static String joined(List<String> words) {
        int last = words.size() - 1;
        return last == 0 ? words.get(0) : String.join(", ", words.subList(0, last)) + " and " + words.get(last);
    }

    static String spoken(WireName name) {
        return name.wire().replace('_', ' ');
    }
}
