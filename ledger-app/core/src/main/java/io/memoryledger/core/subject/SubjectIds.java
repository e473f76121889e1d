package io.memoryledger.core.subject;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import io.memoryledger.api.Json;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.content.Contents;
import io.memoryledger.core.content.Hasher;
import io.memoryledger.core.state.SubjectFields;
import io.memoryledger.core.state.Subjects;
import io.memoryledger.core.view.TenantReader;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Shows subjects as callers know them: by their id, or by their pseudonym once the id is erased or lost. */
public record SubjectIds(Subjects subjects, Contents contents, Hasher hasher) {
    /** A reply or an event, with ids in place of handles and pseudonyms. */
    public static <T> T shownIn(T value, TenantReader tenant, Hasher hasher) {
        Set<String> stored = SubjectFields.in(value);
        if (stored.isEmpty()) {
            return value;
        }
        Map<String, String> shown =
                tenant.read(view -> new SubjectIds(view.state().subjects(), view.contents(), hasher).shown(stored));
        return SubjectFields.replace(value, subject -> shown.getOrDefault(subject, subject));
    }

    /** The handle of the subject with this id, who may be new. */
    String handleOf(String id) {
        String pseudonym = hasher.pseudonymOf(id);
        if (subjects.knows(pseudonym)) {
            return subjects.handleOf(pseudonym);
        }
        return isInClear(id) ? id : pseudonym;
    }

    String pseudonymOf(String handle) {
        return isInClear(handle) ? hasher.pseudonymOf(handle) : handle;
    }

    boolean isInClear(String handle) {
        return subjects.knows(handle) && !subjects.isPseudonym(handle);
    }

    /** Empty once it is erased or lost. */
    public Optional<String> idOf(String handle) {
        return Optional.ofNullable(idsOf(List.of(handle)).get(handle));
    }

    /** Whether replies can show the id. */
    boolean hasId(String handle) {
        return idsOf(List.of(handle)).containsKey(handle);
    }

    Map<String, String> shown(Collection<String> stored) {
        Map<String, String> ids = idsOf(stored.stream().map(subjects::handleOf).toList());
        Map<String, String> shown = new HashMap<>();
        for (String each : stored) {
            String handle = subjects.handleOf(each);
            shown.put(each, requireNonNullElseGet(ids.get(handle), () -> pseudonymOf(handle)));
        }
        return shown;
    }

    /** By handle, those that are neither erased nor lost. */
    public Map<String, String> idsOf(List<String> handles) {
        Map<String, String> ids = new HashMap<>();
        Map<Long, String> unread = new HashMap<>();
        for (String handle : handles) {
            if (subjects.erased(handle)) {
                continue;
            }
            List<Long> namings = subjects.namings(handle);
            if (isInClear(handle)) {
                ids.put(handle, handle);
            } else if (!namings.isEmpty()) {
                long naming = namings.get(namings.size() - 1);
                subjects.cachedId(naming).ifPresentOrElse(id -> ids.put(handle, id), () -> unread.put(naming, handle));
            }
        }
        if (!unread.isEmpty()) {
            contents.readAll(unread.keySet()).forEach((naming, json) -> {
                String id = Json.STRICT.readValue(json, Content.OfText.class).text();
                subjects.cacheId(naming, id);
                ids.put(requireNonNull(unread.get(naming)), id);
            });
        }
        return ids;
    }
}
