-- Run this once as a superuser, connected to the ledger's own empty database. Then give each role a password.
-- `ledger migrate`, run as ledger_migrator, creates the tables and grants the other two their rights to them.
DO $$
DECLARE
    name text;
BEGIN
    FOREACH name IN ARRAY ARRAY['ledger_migrator', 'ledger_server', 'ledger_auditor'] LOOP
        IF NOT EXISTS (SELECT FROM pg_roles WHERE rolname = name) THEN
            EXECUTE format('CREATE ROLE %I LOGIN', name);
        END IF;
        EXECUTE format('GRANT CONNECT ON DATABASE %I TO %I', current_database(), name);
        EXECUTE format('GRANT USAGE ON SCHEMA public TO %I', name);
    END LOOP;
    EXECUTE format('REVOKE ALL ON DATABASE %I FROM PUBLIC', current_database());
END
$$;

REVOKE CREATE ON SCHEMA public FROM PUBLIC;
GRANT CREATE ON SCHEMA public TO ledger_migrator;

-- To make an erasure final, the server has PostgreSQL overwrite its write-ahead log. None of these reads or alters data.
GRANT EXECUTE ON FUNCTION pg_switch_wal(), pg_ls_waldir() TO ledger_server;
DO $$
BEGIN
    -- Before PostgreSQL 15 there is no such role, and the server waits for PostgreSQL's own checkpoints.
    IF EXISTS (SELECT FROM pg_roles WHERE rolname = 'pg_checkpoint') THEN
        GRANT pg_checkpoint TO ledger_server;
    END IF;
END
$$;
