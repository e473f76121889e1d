-- Each stored event or text that a node has found altered or missing. seen is in milliseconds since 1970.
CREATE TABLE IF NOT EXISTS mismatches (
    tenant INTEGER NOT NULL,
    finding VARCHAR NOT NULL,
    seen BIGINT NOT NULL,
    PRIMARY KEY (tenant, finding)
);

-- A tenant's last full verification, as JSON. The HMAC keeps whoever can alter events from also claiming a clean one.
CREATE TABLE IF NOT EXISTS verifications (
    tenant INTEGER PRIMARY KEY,
    run VARCHAR NOT NULL,
    hmac VARCHAR NOT NULL
);
