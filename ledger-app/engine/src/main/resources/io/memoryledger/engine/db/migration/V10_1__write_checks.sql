-- One row, which the readiness probe changes to see whether a write can commit.
CREATE TABLE IF NOT EXISTS write_checks (
    id INTEGER PRIMARY KEY,
    attempts BIGINT NOT NULL
);

INSERT INTO write_checks SELECT 1, 0 WHERE NOT EXISTS (SELECT 1 FROM write_checks);
