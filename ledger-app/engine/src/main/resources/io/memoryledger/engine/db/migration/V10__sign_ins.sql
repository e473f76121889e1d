-- The console's live sign-ins. Signing out deletes the row. lapses is in seconds since 1970.
CREATE TABLE IF NOT EXISTS sign_ins (
    id VARCHAR PRIMARY KEY,
    lapses BIGINT NOT NULL
);

CREATE INDEX IF NOT EXISTS sign_ins_by_lapse ON sign_ins (lapses);
