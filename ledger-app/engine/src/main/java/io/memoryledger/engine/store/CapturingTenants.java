package io.memoryledger.engine.store;

import java.util.List;
import org.springframework.jdbc.core.JdbcTemplate;

/** The tenants that have open capture jobs. */
public record CapturingTenants(JdbcTemplate sql) {
    public List<TenantRow> all() {
        return sql.query(
                "SELECT number, id FROM tenants JOIN capturing_tenants ON tenant = number",
                (row, index) -> new TenantRow(row.getInt(1), row.getString(2)));
    }

    /** In the transaction that holds the tenant. */
    public void set(TenantRow tenant, boolean capturing) {
        if (capturing) {
            sql.update(
                    "INSERT INTO capturing_tenants (tenant) SELECT number FROM tenants WHERE number = ?"
                            + " AND NOT EXISTS (SELECT 1 FROM capturing_tenants WHERE tenant = number)",
                    tenant.number());
        } else {
            sql.update("DELETE FROM capturing_tenants WHERE tenant = ?", tenant.number());
        }
    }
}
