-- The files of a witness, as in its folder. A file is its rows' bytes, in the order of their starts.
CREATE TABLE witness_files (
    name TEXT COLLATE "C" NOT NULL,
    start BIGINT NOT NULL,
    bytes BYTEA NOT NULL,
    PRIMARY KEY (name, start)
);
