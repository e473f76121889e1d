-- A deleted tenant keeps its number, which is never used again, and gives up its id.
ALTER TABLE tenants ALTER COLUMN id DROP NOT NULL;

-- deleted is in milliseconds since 1970.
CREATE TABLE IF NOT EXISTS deleted_tenants (
    number INTEGER PRIMARY KEY,
    id VARCHAR NOT NULL,
    deleted BIGINT NOT NULL
);
