package io.memoryledger.engine.backup;

import org.jspecify.annotations.Nullable;

/**
 * What a restore did for one tenant.
 *
 * @param events how many the backup had; 0 for a tenant that was created after it
 * @param lostEvents how many came after those, or null if no witness could tell
 * @param reapplied how many events were appended to keep later safeguards in force
 * @param keyFile holds a new key with every permission, if no key with {@code admin} was left
 */
public record RestoredTenant(
        String tenant,
        long events,
        @Nullable Long lostEvents,
        long reapplied,
        String origin,
        String previousOrigin,
        @Nullable String keyFile) {}
