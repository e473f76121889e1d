package io.memoryledger.engine.backup;

import io.memoryledger.api.event.Revision;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a restore did for one tenant.
 *
 * @param events how many came from the backup; 0 for a tenant that was created after it
 * @param leftOut how many more the backup has, which an earlier restore lost and which stay lost
 * @param recovered how many later ones came from the witness, without their text
 * @param lostEvents how many neither had, or null if no witness could tell
 * @param reapplied how many events were appended for the safeguards in a witness of the first release
 * @param lostMemories those that now have no text, though nobody erased them
 * @param lostSources the same for revisions of sources
 * @param lostKeys the keys whose present secret the backup lacks, which are now revoked
 * @param keyFile holds a new key with every permission, if no key with {@code admin} was left
 */
public record RestoredTenant(
        String tenant,
        long events,
        long leftOut,
        long recovered,
        @Nullable Long lostEvents,
        long reapplied,
        List<String> lostMemories,
        List<Revision> lostSources,
        List<String> lostKeys,
        String origin,
        String previousOrigin,
        @Nullable String keyFile) {}
