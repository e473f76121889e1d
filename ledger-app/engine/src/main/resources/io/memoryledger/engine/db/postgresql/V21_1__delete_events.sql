-- The server may delete no event but a deleted tenant's, and cannot take a tenant's deletion back.
CREATE FUNCTION delete_events(tenant INTEGER, start BIGINT) RETURNS VOID LANGUAGE sql SECURITY DEFINER
SET search_path = "${flyway:defaultSchema}", pg_temp
AS $$
    DELETE FROM events
    WHERE place >= GREATEST(start, tenant * 1000000000000) AND place < (tenant + 1) * 1000000000000
        AND tenant IN (SELECT number FROM deleted_tenants);
    -- The last place is the deletion's own, by which a node that comes back learns of it.
    DELETE FROM erasures
    WHERE place >= GREATEST(start, tenant * 1000000000000) AND place < (tenant + 1) * 1000000000000 - 1
        AND tenant IN (SELECT number FROM deleted_tenants);
$$;
REVOKE ALL ON FUNCTION delete_events FROM PUBLIC;
