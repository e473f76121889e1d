-- PostgreSQL keeps the old version of a row of keys until the table is rewritten.
INSERT INTO holders (name) VALUES ('tables');

-- The planner's statistics keep sample values. Giving a column its type again drops those that it has.
ALTER TABLE content_keys ALTER COLUMN bytes SET STATISTICS 0, ALTER COLUMN bytes SET STORAGE EXTERNAL;
ALTER TABLE contents ALTER COLUMN salt TYPE BYTEA, ALTER COLUMN salt SET STATISTICS 0;
ALTER TABLE vectors ALTER COLUMN embedding TYPE BYTEA, ALTER COLUMN embedding SET STATISTICS 0;

-- Writes a table to new files, for a server that does not own it, and answers whether they have no deleted row.
-- It soon gives up waiting for the table, because all other calls wait behind it.
CREATE FUNCTION rewrite_table(wanted TEXT) RETURNS BOOLEAN LANGUAGE plpgsql SECURITY DEFINER
SET search_path = "${flyway:defaultSchema}", pg_temp
SET lock_timeout = '1s'
AS $$
DECLARE
    live REAL;
BEGIN
    IF wanted NOT IN ('content_keys', 'contents', 'vectors') THEN
        RAISE EXCEPTION 'the table % holds nothing that is erased', wanted;
    END IF;
    -- Unlike TRUNCATE, this leaves an older snapshot its rows. The new index counts those, and the table does not.
    EXECUTE format('CLUSTER %I USING %I', wanted, wanted || '_pkey');
    EXECUTE format('SELECT count(*) FROM %I', wanted) INTO live;
    RETURN (SELECT reltuples <= live FROM pg_class WHERE oid = (wanted || '_pkey')::regclass);
EXCEPTION WHEN lock_not_available THEN
    RETURN FALSE;
END
$$;
REVOKE ALL ON FUNCTION rewrite_table FROM PUBLIC;
