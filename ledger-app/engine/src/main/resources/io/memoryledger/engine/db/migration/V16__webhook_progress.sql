-- How far each tenant's log has been posted to the webhook. No node posts the next event before busy_until.
-- Events from before since, in milliseconds from 1970, are not posted.
CREATE TABLE IF NOT EXISTS webhook_progress (
    tenant INTEGER PRIMARY KEY,
    next_sequence BIGINT NOT NULL,
    since BIGINT NOT NULL,
    busy_until TIMESTAMP WITH TIME ZONE NOT NULL
);
