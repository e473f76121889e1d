package io.memoryledger.api.query;

import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.WireName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Asks whether erased text can still be recovered from the ledger's files.
 *
 * @param erasure the number in an erasure's reply; without it, the answer is for all of the tenant's erasures
 */
@Route(
        http = "GET /v1/erasures/status",
        cli = "erasure status",
        summary = "Tell whether an erasure is final, or what it waits for.",
        permissions = {Permission.ERASE, Permission.AUDIT})
public record GetErasureStatus(@Nullable Long erasure) implements Query<GetErasureStatus.ErasureStatus> {
    /** An erasure is final when it waits for nothing. */
    public record ErasureStatus(ErasureState state, List<ErasureWait> waitingFor) {}

    /** How far an erasure has come. */
    public enum ErasureState implements WireName {
        /** No call returns the text, but some file may still have it. */
        PENDING,
        /** The text, its words and its vectors cannot be recovered from the database or from any node's files. */
        FINAL
    }

    /**
     * Something that may still have the text.
     *
     * @param name {@code keys}, {@code tables}, {@code wal}, {@code upgrade}, or a node's name
     */
    public record ErasureWait(String name, String detail) {}
}
