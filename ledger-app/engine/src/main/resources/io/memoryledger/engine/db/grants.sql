-- The privileges of the roles that docs/postgresql-roles.sql creates, for those of them that exist.
-- The tables' owner runs this after every migration.
DO $$
DECLARE
    here text := current_schema();
BEGIN
    -- Two sessions that grant at once fail each other.
    LOCK TABLE server_secret IN SHARE ROW EXCLUSIVE MODE;

    IF EXISTS (SELECT FROM pg_roles WHERE rolname = 'ledger_server') AND current_user <> 'ledger_server' THEN
        -- Every table that is not named below is derived, or tracks work that the server does.
        EXECUTE format('GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA %I TO ledger_server', here);
        REVOKE UPDATE, DELETE ON events, tenants, server_secret, key_folder, erasures, deleted_tenants FROM ledger_server;
        REVOKE UPDATE ON contents, credentials FROM ledger_server;
        REVOKE UPDATE ON sign_ins FROM ledger_server;
        REVOKE INSERT, UPDATE, DELETE ON flyway_schema_history FROM ledger_server;
        GRANT EXECUTE ON FUNCTION rewrite_table, delete_events TO ledger_server;
        -- Locking a row takes the right to update one of its columns.
        GRANT UPDATE (id) ON tenants TO ledger_server;
    END IF;

    IF EXISTS (SELECT FROM pg_roles WHERE rolname = 'ledger_auditor') THEN
        -- Users' text is read through the API alone, where the reading is recorded.
        GRANT SELECT ON events, tenants TO ledger_auditor;
    END IF;
END
$$
