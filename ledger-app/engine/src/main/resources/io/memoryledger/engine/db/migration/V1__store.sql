-- The primary data. The same statements run on H2 and PostgreSQL.
-- H2 commits each of them by itself, so every migration must be able to run again after a crash.

-- One row: it tells whether a node has the secret that this ledger was made with.
CREATE TABLE IF NOT EXISTS server_secret (
    id INTEGER PRIMARY KEY,
    fingerprint BYTEA NOT NULL
);

-- A node locks a tenant's row for as long as it appends to that tenant.
CREATE TABLE IF NOT EXISTS tenants (
    number INTEGER PRIMARY KEY,
    id VARCHAR NOT NULL UNIQUE
);

-- place = the tenant's number * 10^12 + the event's sequence. With one BIGINT key, H2 keeps one tree instead of two.
CREATE TABLE IF NOT EXISTS events (
    place BIGINT PRIMARY KEY,
    leaf BYTEA NOT NULL
);

-- Users' text as UTF-8 JSON, at the place of the event that commits to it. Erasure deletes the row.
CREATE TABLE IF NOT EXISTS contents (
    place BIGINT PRIMARY KEY,
    salt BYTEA NOT NULL,
    body BYTEA NOT NULL
);

-- The SHA-256 of each key. Revocation deletes the row.
CREATE TABLE IF NOT EXISTS credentials (
    key_id VARCHAR PRIMARY KEY,
    tenant INTEGER NOT NULL,
    hash BYTEA NOT NULL
);
