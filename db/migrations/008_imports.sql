-- A reading of a channel's history. It holds counts, and nothing about any person.
CREATE TABLE imports (
    id BIGINT PRIMARY KEY,  -- the command's event
    scope BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    asked_in BIGINT NOT NULL,  -- the command's own channel
    notice_id BIGINT,  -- the message that shows it, until that is lost
    state TEXT NOT NULL,
    started_at BIGINT NOT NULL,
    messages BIGINT NOT NULL,
    known BIGINT NOT NULL,
    skipped TEXT NOT NULL  -- JSON: a count for each reason
);
CREATE INDEX imports_by_scope ON imports (scope);

-- What an import has yet to read: its channel and that channel's threads, each from a message backwards.
CREATE TABLE import_cursors (
    import_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    before_id BIGINT,
    PRIMARY KEY (import_id, channel_id)
) WITHOUT ROWID;
