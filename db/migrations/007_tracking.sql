-- What was said of a player's game of the Times' puzzle. The earliest report of each is their result.
CREATE TABLE tracked_reports (
    scope      BIGINT NOT NULL,
    puzzle     INTEGER NOT NULL,
    posted     BIGINT NOT NULL,   -- its message's id, or one for the time of its edit; 0 for a moderator's
    user_id    BIGINT NOT NULL,   -- 0 while its name belongs to nobody
    name       TEXT NOT NULL,     -- where a recap gave a plain name; otherwise empty
    source     TEXT NOT NULL,
    score      INTEGER NOT NULL,  -- 7 is a loss, and 0 a moderator's removal
    hard       BOOLEAN NOT NULL,
    squares    TEXT NOT NULL,
    dated      BOOLEAN NOT NULL,  -- false while its recap's puzzle is doubtful
    open_until BIGINT NOT NULL,   -- how long a recap's line may wait, or its match be doubted
    import_id  BIGINT,            -- NULL if it was seen as it was posted
    PRIMARY KEY (scope, puzzle, posted, user_id, name)
) WITHOUT ROWID;

CREATE INDEX tracked_reports_by_user ON tracked_reports (user_id, scope);
CREATE INDEX tracked_reports_by_name ON tracked_reports (scope, name, user_id) WHERE name <> '';
CREATE INDEX tracked_reports_waiting ON tracked_reports (open_until) WHERE user_id = 0 OR NOT dated;

-- The activity's recaps, which date each other.
CREATE TABLE tracked_recaps (
    scope      BIGINT NOT NULL,
    message_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    streak     INTEGER NOT NULL,
    puzzle     INTEGER NOT NULL,
    dated      BOOLEAN NOT NULL,
    support    TEXT NOT NULL,  -- how well pastes agree with it, for each puzzle that it could be about
    open_until BIGINT NOT NULL,
    import_id  BIGINT,
    PRIMARY KEY (scope, message_id)
) WITHOUT ROWID;

-- Who has gone by a name, or who a moderator says it is.
CREATE TABLE tracked_names (
    scope     BIGINT NOT NULL,
    digest    BIGINT NOT NULL,
    assigned  BOOLEAN NOT NULL,
    user_id   BIGINT NOT NULL,  -- 0 for nobody
    import_id BIGINT,
    PRIMARY KEY (scope, digest, assigned, user_id)
) WITHOUT ROWID;

CREATE INDEX tracked_names_by_user ON tracked_names (user_id);

-- Who has opted out, erased their data, or been removed from a server.
CREATE TABLE tracked_bars (
    user_id    BIGINT NOT NULL,
    scope      BIGINT NOT NULL,  -- 0 for every server
    opted_out  BOOLEAN NOT NULL,
    cleared_at BIGINT NOT NULL,  -- when their results were erased or removed, or 0
    PRIMARY KEY (user_id, scope)
) WITHOUT ROWID;

-- When the bot was last known to be reading each server's tracked channels.
CREATE TABLE tracked_watches (
    scope   BIGINT PRIMARY KEY,
    seen_at BIGINT NOT NULL
) WITHOUT ROWID;
