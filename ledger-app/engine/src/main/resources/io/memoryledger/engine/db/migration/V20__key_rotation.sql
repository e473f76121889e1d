-- The secrets that a rotation replaced, for as long as their grace lasts. ends is in milliseconds since 1970.
CREATE TABLE IF NOT EXISTS replaced_credentials (
    key_id VARCHAR NOT NULL,
    hash BYTEA NOT NULL,
    tenant INTEGER NOT NULL,
    ends BIGINT NOT NULL,
    PRIMARY KEY (key_id, hash)
);

-- When each key was last used, in seconds since 1970.
CREATE TABLE IF NOT EXISTS key_uses (
    tenant INTEGER NOT NULL,
    key_id VARCHAR NOT NULL,
    used BIGINT NOT NULL,
    PRIMARY KEY (tenant, key_id)
);
