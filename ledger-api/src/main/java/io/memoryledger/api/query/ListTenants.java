package io.memoryledger.api.query;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.memoryledger.api.Limit;
import io.memoryledger.api.Route;
import io.memoryledger.api.Sized;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks for a page of tenants, oldest first. A deleted one is listed until its deletion is final. */
@Route(http = "GET /v1/tenants", cli = "tenant list", summary = "List the tenants, oldest first.", operator = true)
public record ListTenants(
        @Sized(Limit.PAGE) @Nullable Integer limit,
        @Nullable String cursor) implements Query<ListTenants.TenantPage> {
    /** One page; {@code next} is null on the last. */
    public record TenantPage(
            List<TenantSummary> tenants,

            @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable
            String next) {}
}
