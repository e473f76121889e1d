-- From here on, a row of contents has the name of a block of keys in place of its salt, and its body is the salt and
-- the text, encrypted. Its vectors are encrypted under the same key. A node encrypts older rows when it starts.

-- On PostgreSQL: blocks of 16-byte keys, one for each event from the sequence that begins the name.
CREATE TABLE IF NOT EXISTS content_keys (
    tenant INTEGER NOT NULL,
    name VARCHAR NOT NULL,
    bytes BYTEA NOT NULL,
    CONSTRAINT content_keys_pkey PRIMARY KEY (tenant, name)
);

-- On H2, one row: the name of the folder that holds those blocks as files.
CREATE TABLE IF NOT EXISTS key_folder (
    id INTEGER PRIMARY KEY,
    name VARCHAR NOT NULL
);

-- What can keep text after its row is deleted: its key, and each node's data folder.
CREATE TABLE IF NOT EXISTS holders (
    name VARCHAR PRIMARY KEY
);
INSERT INTO holders (name) SELECT 'keys' WHERE NOT EXISTS (SELECT 1 FROM holders);

-- The place of each event that deleted rows from this database.
CREATE TABLE IF NOT EXISTS erasures (
    place BIGINT PRIMARY KEY
);

-- An erasure starts with a row for each holder, which goes when that holder has nothing left of the text.
CREATE TABLE IF NOT EXISTS erasure_waits (
    holder VARCHAR NOT NULL,
    place BIGINT NOT NULL,
    PRIMARY KEY (holder, place)
);

-- The files have the text of every earlier tenant in the clear, even what was erased.
INSERT INTO erasure_waits (holder, place)
SELECT 'upgrade', CAST(number AS BIGINT) * 1000000000000 FROM tenants WHERE NOT EXISTS (SELECT 1 FROM erasure_waits);
