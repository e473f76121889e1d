package io.memoryledger.projections.reading;

import io.memoryledger.core.content.Content;
import io.memoryledger.projections.TenantData;
import org.jspecify.annotations.Nullable;

/** Reasons, keys' names and retests' markers. */
public final class ReasonTexts {
    private ReasonTexts() {}

    public static @Nullable String beside(TenantData tenant, long sequence) {
        return tenant.contents()
                .find(sequence, Content.OfText.class)
                .map(Content.OfText::text)
                .orElse(null);
    }
}
