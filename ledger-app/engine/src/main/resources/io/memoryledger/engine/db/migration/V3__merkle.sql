-- The hashes of complete Merkle subtrees of 256 events and more. A row that is missing is computed again.
CREATE TABLE IF NOT EXISTS subtrees (
    tenant INTEGER NOT NULL,
    height INTEGER NOT NULL,
    ordinal BIGINT NOT NULL,
    hash BYTEA NOT NULL,
    PRIMARY KEY (tenant, height, ordinal)
);
