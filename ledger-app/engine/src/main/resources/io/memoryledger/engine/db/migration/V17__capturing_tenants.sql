-- The tenants that have open capture jobs, so that a node finds those without loading every tenant.
CREATE TABLE IF NOT EXISTS capturing_tenants (
    tenant INTEGER PRIMARY KEY
);
