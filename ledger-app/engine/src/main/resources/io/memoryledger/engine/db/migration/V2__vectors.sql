-- Each memory's embedding under each model that has been used, at one signed byte for each dimension.
-- It is derived from the text, so it goes when the text is erased. It is kept only because it is slow to compute.
CREATE TABLE IF NOT EXISTS vectors (
    place BIGINT NOT NULL REFERENCES contents (place) ON DELETE CASCADE,
    model VARCHAR NOT NULL,
    embedding BYTEA NOT NULL,
    PRIMARY KEY (place, model)
);
