ALTER TABLE servers ADD COLUMN tracked_channels TEXT NOT NULL DEFAULT '[]';
ALTER TABLE servers ADD COLUMN ladder TEXT NOT NULL DEFAULT 'all';
ALTER TABLE servers ADD COLUMN today_channel_id BIGINT;  -- NULL while the Today post goes where the recap does
ALTER TABLE servers ADD COLUMN today_off BOOLEAN NOT NULL DEFAULT FALSE;


-- The Today post of each recent daily.
CREATE TABLE today_posts (
    puzzle_id  BIGINT PRIMARY KEY,
    server_id  BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    sent_at    BIGINT NOT NULL,  -- stored before it is sent
    message_id BIGINT,  -- NULL until Discord has confirmed it
    checksum   BIGINT  -- of what it shows
) WITHOUT ROWID;


-- A player's wish to be reminded of a scope's daily.
CREATE TABLE reminders (
    scope         BIGINT NOT NULL,
    user_id       BIGINT NOT NULL,
    hour          INTEGER NOT NULL,
    asked_at      BIGINT NOT NULL,
    channel_id    BIGINT NOT NULL,  -- where they asked
    dm_channel_id BIGINT,
    last_day      TEXT NOT NULL DEFAULT '0001-01-01',  -- the last that it was sent on, or not needed
    sent_at       BIGINT NOT NULL DEFAULT 0,
    unanswered    INTEGER NOT NULL DEFAULT 0,  -- how many have been sent since they last played
    stopped       TEXT,  -- why, if it has
    PRIMARY KEY (scope, user_id)
) WITHOUT ROWID;
CREATE INDEX reminders_by_user ON reminders (user_id);
CREATE INDEX reminders_by_hour ON reminders (scope, hour, last_day) WHERE stopped IS NULL;
