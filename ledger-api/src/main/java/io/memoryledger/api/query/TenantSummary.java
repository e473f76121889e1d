package io.memoryledger.api.query;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A tenant, as the operator sees it.
 *
 * @param createdAt absent once it is deleted, and if its first event is damaged
 * @param events how many the database has
 * @param waitingFor what may still have something of a deleted tenant; with nothing here, the deletion is final
 */
public record TenantSummary(
        String id,
        @Nullable Instant createdAt,
        long events,
        @Nullable Instant deletedAt,
        List<GetErasureStatus.ErasureWait> waitingFor) {}
