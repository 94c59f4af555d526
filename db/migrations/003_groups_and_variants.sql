-- For the ladders that have one result a day.
CREATE INDEX results_by_day ON results (scope, user_id, ladder, day, won, hard) WHERE ladder <> 'free';

-- A day within a run whose result may yet come, and what is left of the run if it does not.
ALTER TABLE totals ADD COLUMN gap_day TEXT;
ALTER TABLE totals ADD COLUMN streak_since_gap INTEGER NOT NULL DEFAULT 0;


-- When each season after the first began.
CREATE TABLE seasons (
    scope     BIGINT NOT NULL,
    season    INTEGER NOT NULL,
    first_day TEXT NOT NULL,
    PRIMARY KEY (scope, season)
) WITHOUT ROWID;

-- A stored season is taken to have begun with its first result or, if it is running and has none, today.
INSERT INTO seasons
SELECT scope, season, MIN(day) FROM results
WHERE scope IN (SELECT id FROM servers WHERE season > 1) AND season > 1 GROUP BY scope, season;

INSERT INTO seasons
SELECT id, season, CAST(CURRENT_DATE AS TEXT) FROM servers WHERE season > 1 ON CONFLICT DO NOTHING;


-- What the older part of a long history comes to, as JSON. The user 0 stands for the whole server.
CREATE TABLE summaries (
    scope   BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    kind    TEXT NOT NULL,
    content TEXT NOT NULL,
    PRIMARY KEY (scope, user_id, kind)
) WITHOUT ROWID;


-- A puzzle's best games can be read off it, and the others counted.
DROP INDEX games_on_puzzle;
CREATE INDEX games_on_puzzle ON games (puzzle_id, counted, ending, guesses, finished_at);


-- Only servers have leaderboards.
DELETE FROM totals WHERE scope < 0;

-- Hard-mode games are summed a second time, on ladders of their own.
CREATE TABLE hard_results AS
SELECT scope, user_id, position, ladder, season, day, won, turns,
       CASE WHEN won THEN guesses ELSE turns + 1 END AS score,
       (SELECT MAX(start) FROM totals t
        WHERE t.scope = r.scope AND t.season = r.season AND t.ladder = r.ladder AND t.period = 'week'
          AND t.start <= r.day) AS monday
FROM results r WHERE hard AND ranked AND scope > 0;

-- Each player's last run of wins on each ladder, in each season.
CREATE TABLE hard_wins AS
SELECT scope, user_id, season, ladder, SUM(CASE WHEN losses_since = 0 THEN 1 ELSE 0 END) AS streak FROM (
    SELECT *, SUM(CASE WHEN won THEN 0 ELSE 1 END) OVER (
        PARTITION BY scope, user_id, season, ladder ORDER BY position DESC
    ) AS losses_since
    FROM (
        SELECT scope, user_id, season, ladder, position, won FROM hard_results WHERE ladder = 'free'
        UNION ALL SELECT scope, user_id, season, 'all', position, won FROM hard_results
    ) on_ladders
) looking_back GROUP BY scope, user_id, season, ladder;
CREATE INDEX hard_wins_by_player ON hard_wins (scope, user_id, season, ladder);

-- And of days won. Days are numbered by arithmetic, which both databases share.
CREATE TABLE hard_runs AS
WITH dated AS (
    SELECT scope, user_id, day, won, CAST(substr(day, 9, 2) AS INTEGER) AS day_of_month,
           (CAST(substr(day, 6, 2) AS INTEGER) + 9) % 12 AS months_since_march,
           CAST(substr(day, 1, 4) AS INTEGER) - CASE WHEN substr(day, 6, 2) < '03' THEN 1 ELSE 0 END AS years
    FROM results WHERE ladder = 'daily' AND hard
), numbered AS (
    SELECT *, 365 * years + years / 4 + (153 * months_since_march + 2) / 5 + day_of_month AS number FROM dated
), gaps AS (
    SELECT *, LAG(day) OVER in_order AS played_before, number - LAG(number) OVER in_order - 1 AS days_skipped
    FROM numbered WINDOW in_order AS (PARTITION BY scope, user_id ORDER BY day)
), breaks AS (
    SELECT scope, user_id, day, won,
           CASE WHEN NOT won OR days_skipped > (
               SELECT COUNT(*) FROM excused_days e
               WHERE e.scope = gaps.scope AND e.day > gaps.played_before AND e.day < gaps.day
           ) THEN 1 ELSE 0 END AS broken
    FROM gaps
), looking_back AS (
    SELECT *, SUM(broken) OVER (PARTITION BY scope, user_id ORDER BY day DESC) - broken AS breaks_since
    FROM breaks
)
SELECT scope, user_id, SUM(CASE WHEN won AND breaks_since = 0 THEN 1 ELSE 0 END) AS days, MAX(day) AS last_day
FROM looking_back GROUP BY scope, user_id;
CREATE INDEX hard_runs_by_player ON hard_runs (scope, user_id);

INSERT INTO totals (scope, season, ladder, period, start, user_id, games, wins, score, points, streak, streak_day)
WITH on_ladders AS (
    SELECT *, ladder AS counted_on FROM hard_results UNION ALL SELECT *, 'all' FROM hard_results
), periods (period) AS (
    VALUES ('today'), ('week'), ('month'), ('all')
), sums AS (
    SELECT scope, season, counted_on, period,
           CASE period WHEN 'today' THEN day WHEN 'week' THEN monday
                       WHEN 'month' THEN substr(day, 1, 8) || '01' ELSE '0001-01-01' END AS start,
           user_id, COUNT(*) AS games, SUM(CASE WHEN won THEN 1 ELSE 0 END) AS wins, SUM(score) AS score,
           SUM(turns + 1 - score) AS points
    FROM on_ladders CROSS JOIN periods GROUP BY 1, 2, 3, 4, 5, 6
)
SELECT s.scope, s.season, 'hard ' || s.counted_on, s.period, s.start, s.user_id, s.games, s.wins, s.score,
       s.points, COALESCE(run.days, won.streak), run.last_day
FROM sums s
LEFT JOIN hard_runs run ON s.counted_on = 'daily' AND run.scope = s.scope AND run.user_id = s.user_id
LEFT JOIN hard_wins won
       ON won.scope = s.scope AND won.user_id = s.user_id AND won.season = s.season AND won.ladder = s.counted_on
WHERE s.start IS NOT NULL;

DROP TABLE hard_runs;
DROP TABLE hard_wins;
DROP TABLE hard_results;


-- What the time was at the least, whatever the clock said.
ALTER TABLE heartbeats ADD COLUMN sure_at BIGINT;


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


-- The words among which evasive puzzles hide, as they were when the first was drawn. Each text has a line a word.
CREATE TABLE pools (
    id          BIGINT PRIMARY KEY,
    scope       BIGINT NOT NULL,  -- 0 if they are from one of the operator's packs
    words       TEXT NOT NULL,
    definitions TEXT NOT NULL,
    spellings   TEXT NOT NULL
);

ALTER TABLE puzzles ADD COLUMN pool_id BIGINT;  -- if its word dodges
ALTER TABLE puzzles ADD COLUMN blocked TEXT;  -- the pool's words that it leaves out, one a line
ALTER TABLE puzzles ADD COLUMN length_chosen BOOLEAN NOT NULL DEFAULT FALSE;  -- by its player
ALTER TABLE games ADD COLUMN answer TEXT;  -- the word that a dodging game ended on


ALTER TABLE servers ADD COLUMN daily_length INTEGER;  -- NULL while the daily has the length of /wordle alone


-- The coach's overall skill for the game, from 0 to 99. NULL until /stats has had it scored.
ALTER TABLE results ADD COLUMN skill INTEGER;


-- A language is its code. One that does not ship is "other:" and its alphabet.
ALTER TABLE servers ADD COLUMN language TEXT;  -- NULL until a moderator chooses
ALTER TABLE preferences ADD COLUMN language TEXT NOT NULL DEFAULT 'en';  -- of the player's DMs
ALTER TABLE packs ADD COLUMN language TEXT NOT NULL DEFAULT 'en';
ALTER TABLE packs ADD COLUMN spellings TEXT NOT NULL DEFAULT '{}';  -- JSON: árbol for ARBOL
ALTER TABLE packs ADD COLUMN guess_lengths TEXT NOT NULL DEFAULT '[]';
ALTER TABLE packs ADD COLUMN guesses TEXT NOT NULL DEFAULT '';  -- from its second file, with spaces between
ALTER TABLE puzzles ADD COLUMN spellings TEXT;  -- of its answers, one a line
ALTER TABLE puzzles ADD COLUMN any_letters BOOLEAN NOT NULL DEFAULT FALSE;  -- count as a guess
