-- Guessing

-- Offers and each game's newest board are kept in memory.
ALTER TABLE seats DROP COLUMN prompted_by;
ALTER TABLE games DROP COLUMN board_channel_id;
ALTER TABLE games DROP COLUMN board_message_id;
ALTER TABLE games DROP COLUMN board_rows;

-- The event by which the player last set `hard`, so that Play again can tell whether it is newer than a game.
ALTER TABLE preferences ADD COLUMN hard_set_by BIGINT NOT NULL DEFAULT 0;

-- A server's private game whose board is in its player's DM, where typed words reach it.
ALTER TABLE seats ADD COLUMN in_dm BOOLEAN NOT NULL DEFAULT FALSE;
CREATE INDEX seats_in_dms ON seats (user_id) WHERE playing AND in_dm;


-- Results

-- Leaderboards and streaks are counted from the results themselves.
DROP TABLE totals;
DROP TABLE summaries;
CREATE INDEX results_on_day ON results (scope, ladder, day, won, user_id) WHERE ladder <> 'free';
CREATE INDEX side_results ON results (scope, ladder, season, ranked) WHERE ladder NOT IN ('daily', 'free', 'nyt');

-- Where the winners of the season before are to be announced. NULL once they have been.
ALTER TABLE seasons ADD COLUMN announce_in BIGINT;

-- Who won each month.
CREATE TABLE titles (
    scope   BIGINT NOT NULL,
    month   TEXT NOT NULL,  -- its first day
    user_id BIGINT NOT NULL,
    ladder  TEXT NOT NULL,
    PRIMARY KEY (scope, month, user_id)
) WITHOUT ROWID;
CREATE INDEX titles_by_user ON titles (user_id);

-- A Today post and its timer belong to a server's day, which may have no puzzle of the bot's own.
CREATE TABLE old_today_posts AS
SELECT server_id, day, t.channel_id, sent_at, message_id, checksum
FROM today_posts t JOIN puzzles p ON p.id = t.puzzle_id;
DROP TABLE today_posts;
CREATE TABLE today_posts (
    server_id  BIGINT NOT NULL,
    day        TEXT NOT NULL,
    channel_id BIGINT NOT NULL,
    sent_at    BIGINT NOT NULL,  -- stored before it is sent
    message_id BIGINT,  -- NULL until Discord has confirmed it
    checksum   BIGINT,  -- of what it shows
    PRIMARY KEY (server_id, day)
) WITHOUT ROWID;
INSERT INTO today_posts SELECT * FROM old_today_posts;
DROP TABLE old_today_posts;

DELETE FROM timers
WHERE kind = 'today' AND key NOT IN (SELECT MAX(key) FROM timers WHERE kind = 'today' GROUP BY scope);
UPDATE timers SET key = scope WHERE kind = 'today';


-- Tracking

-- How far the history of each tracked channel, with its threads, has been read and stored.
CREATE TABLE tracked_marks (
    scope      BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    read_to    BIGINT NOT NULL,  -- a message's id, or an id for the time when tracking began
    PRIMARY KEY (scope, channel_id)
) WITHOUT ROWID;

-- Each channel starts from its server's time. The two databases share no JSON function, so the list of
-- channels is split a character at a time.
INSERT INTO tracked_marks (scope, channel_id, read_to)
WITH RECURSIVE split (scope, channel, rest) AS (
    SELECT id, CAST('' AS TEXT), REPLACE(REPLACE(REPLACE(tracked_channels, ' ', ''), '[', ''), ']', ',')
    FROM servers WHERE tracked_channels <> '[]'
    UNION ALL
    SELECT scope, CASE WHEN channel LIKE '%,' THEN '' ELSE channel END || SUBSTR(rest, 1, 1), SUBSTR(rest, 2)
    FROM split WHERE rest <> ''
)
SELECT split.scope, CAST(REPLACE(channel, ',', '') AS BIGINT), (seen_at - 1420070400) * 1000 * 4194304
FROM split JOIN tracked_watches ON tracked_watches.scope = split.scope
WHERE channel LIKE '%,';

DROP TABLE tracked_watches;

-- How well pastes agree with a recap is now a query, and a recap goes when its last line is undone.
ALTER TABLE tracked_recaps DROP COLUMN support;
ALTER TABLE tracked_recaps DROP COLUMN open_until;
ALTER TABLE tracked_recaps DROP COLUMN import_id;

-- False for a name that is known only from a player's games, and was noted when their results were cleared.
ALTER TABLE tracked_names ADD COLUMN seen BOOLEAN NOT NULL DEFAULT TRUE;

ALTER TABLE tracked_bars ADD COLUMN opted_out_at BIGINT NOT NULL DEFAULT 0;  -- when they last did, or 0

-- An earlier opt-out has no time, so it is taken to be from when the bot last ran.
UPDATE tracked_bars SET opted_out_at = (SELECT COALESCE(MAX(beat_at), 0) FROM heartbeats) WHERE opted_out;

-- An import posts only in the channel that it reads, and its row goes as soon as it has been undone.
ALTER TABLE imports DROP COLUMN asked_in;
UPDATE imports SET state = 'undoing' WHERE state = 'undone';


-- Outages

-- The bot follows Discord's clock, so a heartbeat needs only one time.
ALTER TABLE heartbeats DROP COLUMN sure_at;
