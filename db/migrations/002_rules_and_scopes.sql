-- Ids are Discord's. A scope is a server's id or, for a person's own games, minus their id.
-- A puzzle or a game takes the id of the event that made it, so a repeated event cannot make another.
-- Times are Unix seconds, and days are ISO dates in the scope's calendar.
-- Tables are made anew rather than altered, since SQLite before 3.35 cannot drop a column.
-- Each large one is dropped as soon as it has been read, so that the next takes its space.

DROP INDEX puzzles_by_day;
DROP INDEX seats_by_player;
DROP INDEX seats_in_play;
DROP INDEX players_by_user;
ALTER TABLE puzzles RENAME TO old_puzzles;
ALTER TABLE games RENAME TO old_games;
ALTER TABLE seats RENAME TO old_seats;
ALTER TABLE guesses RENAME TO old_guesses;
ALTER TABLE posts RENAME TO old_posts;
ALTER TABLE entry_marks RENAME TO old_entry_marks;
ALTER TABLE players RENAME TO old_players;
ALTER TABLE results RENAME TO old_results;
ALTER TABLE totals RENAME TO old_totals;
ALTER TABLE servers RENAME TO old_servers;

ALTER TABLE excused_days RENAME COLUMN server_id TO scope;
ALTER TABLE played_marks RENAME COLUMN server_id TO scope;
ALTER TABLE preferences ADD COLUMN chat BOOLEAN NOT NULL DEFAULT TRUE;


CREATE TABLE puzzles (
    id          BIGINT CONSTRAINT puzzles_id PRIMARY KEY,
    scope       BIGINT NOT NULL,
    mode        TEXT NOT NULL,
    language    TEXT NOT NULL,
    length      INTEGER NOT NULL,
    variant     TEXT NOT NULL,
    pack        TEXT NOT NULL,
    answers     TEXT NOT NULL,  -- one a line
    definitions TEXT NOT NULL,  -- likewise
    ranked      BOOLEAN NOT NULL,
    day         TEXT,  -- of a daily
    solved      BOOLEAN NOT NULL DEFAULT FALSE,  -- a daily that someone won
    closes_at   BIGINT,
    channel_id  BIGINT,
    private     BOOLEAN NOT NULL DEFAULT FALSE  -- by its player's wish
) WITHOUT ROWID;

INSERT INTO puzzles
SELECT id, server_id, mode, 'en', 5, 'classic', pack, answer, definition, ranked, day, solved, closes_at,
       channel_id, FALSE
FROM old_puzzles;

CREATE UNIQUE INDEX puzzles_by_day ON puzzles (scope, day);


-- One board on a puzzle.
CREATE TABLE games (
    id          BIGINT CONSTRAINT games_id PRIMARY KEY,
    puzzle_id   BIGINT NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    hard        BOOLEAN NOT NULL,
    season      INTEGER NOT NULL,  -- in which it began
    started_at  BIGINT NOT NULL,
    closes_at   BIGINT,  -- if it has less time than its puzzle
    finished_at BIGINT,  -- this and the next two are NULL while it is open
    ending      TEXT,
    guesses     INTEGER,
    counted     BOOLEAN NOT NULL DEFAULT TRUE,  -- not if its day was excused, or a moderator removed it
    shared      BOOLEAN NOT NULL DEFAULT FALSE,  -- its squares have been posted
    review_shared BOOLEAN NOT NULL DEFAULT FALSE,
    -- Its newest public board, as of the last minute.
    board_channel_id BIGINT,
    board_message_id BIGINT,
    board_rows       INTEGER
) WITHOUT ROWID;

INSERT INTO games
SELECT g.id, g.puzzle_id, g.hard, COALESCE(r.season, s.season, 1), g.started_at,
       CASE WHEN p.mode = 'race' THEN p.closes_at END,
       g.finished_at,
       CASE WHEN g.finished_at IS NULL THEN NULL
            WHEN g.forfeited AND g.finished_at >= p.closes_at THEN 'out of time'
            WHEN g.forfeited THEN 'gave up'
            WHEN EXISTS (SELECT 1 FROM old_guesses WHERE game_id = g.id AND word = p.answer) THEN 'won'
            ELSE 'out of turns' END,
       CASE WHEN g.finished_at IS NOT NULL THEN (SELECT COUNT(*) FROM old_guesses WHERE game_id = g.id) END,
       g.finished_at IS NULL OR g.score IS NOT NULL,
       FALSE, FALSE, NULL, NULL, NULL
FROM old_games g
JOIN old_puzzles p ON p.id = g.puzzle_id
LEFT JOIN old_results r ON r.game_id = g.id
LEFT JOIN old_servers s ON s.id = p.server_id;

CREATE INDEX games_on_puzzle ON games (puzzle_id);


-- A player at a game.
CREATE TABLE seats (
    game_id     BIGINT NOT NULL REFERENCES games ON DELETE CASCADE,
    user_id     BIGINT NOT NULL,
    scope       BIGINT NOT NULL,
    playing     BOOLEAN NOT NULL DEFAULT TRUE,  -- the game is open
    departed    BOOLEAN NOT NULL DEFAULT FALSE,  -- from a shared board
    channel_id  BIGINT,  -- where they last had its board shown
    chosen_by   BIGINT NOT NULL,  -- the event by which they last turned to it
    chosen_at   BIGINT NOT NULL,
    prompted_by BIGINT,  -- the last typed word that drew a question or a hint about it
    PRIMARY KEY (game_id, user_id)
) WITHOUT ROWID;

INSERT INTO seats
SELECT s.game_id, s.user_id, s.server_id, s.playing, s.departed, COALESCE(chosen.channel_id, p.channel_id),
       s.game_id, COALESCE(chosen.woken_at, g.started_at), NULL
FROM old_seats s
JOIN old_games g ON g.id = s.game_id
JOIN old_puzzles p ON p.id = g.puzzle_id
LEFT JOIN old_players chosen
       ON chosen.server_id = s.server_id AND chosen.user_id = s.user_id AND chosen.game_id = s.game_id;
DROP TABLE old_seats;

CREATE INDEX seats_by_player ON seats (user_id, game_id);
CREATE INDEX seats_in_play ON seats (scope, user_id) WHERE playing;


CREATE TABLE guesses (
    game_id   BIGINT NOT NULL REFERENCES games ON DELETE CASCADE,
    turn      INTEGER NOT NULL,
    word      TEXT NOT NULL,
    marks     TEXT NOT NULL,  -- against each answer, one a line
    user_id   BIGINT,  -- this and the next are NULL on a shared board, once the author is erased
    event_id  BIGINT CONSTRAINT guesses_event_id UNIQUE,
    played_at BIGINT NOT NULL,
    PRIMARY KEY (game_id, turn)
) WITHOUT ROWID;

-- Placed letters are blanked in both words. Another letter is misplaced if the answer still has it at
-- least as often as the guess has up to there, which is when fewer other letters stand there.
INSERT INTO guesses
WITH blanked AS (
    SELECT w.*,
           CASE substr(word, 1, 1) WHEN substr(answer, 1, 1) THEN '.' ELSE substr(word, 1, 1) END AS l1,
           CASE substr(word, 2, 1) WHEN substr(answer, 2, 1) THEN '.' ELSE substr(word, 2, 1) END AS l2,
           CASE substr(word, 3, 1) WHEN substr(answer, 3, 1) THEN '.' ELSE substr(word, 3, 1) END AS l3,
           CASE substr(word, 4, 1) WHEN substr(answer, 4, 1) THEN '.' ELSE substr(word, 4, 1) END AS l4,
           CASE substr(word, 5, 1) WHEN substr(answer, 5, 1) THEN '.' ELSE substr(word, 5, 1) END AS l5,
           CASE substr(word, 1, 1) WHEN substr(answer, 1, 1) THEN '.' ELSE substr(answer, 1, 1) END ||
           CASE substr(word, 2, 1) WHEN substr(answer, 2, 1) THEN '.' ELSE substr(answer, 2, 1) END ||
           CASE substr(word, 3, 1) WHEN substr(answer, 3, 1) THEN '.' ELSE substr(answer, 3, 1) END ||
           CASE substr(word, 4, 1) WHEN substr(answer, 4, 1) THEN '.' ELSE substr(answer, 4, 1) END ||
           CASE substr(word, 5, 1) WHEN substr(answer, 5, 1) THEN '.' ELSE substr(answer, 5, 1) END AS rest
    FROM old_guesses w
    JOIN old_games g ON g.id = w.game_id
    JOIN old_puzzles p ON p.id = g.puzzle_id
    LIMIT 9000000000000000000  -- keeps SQLite from working these out again at each use below
)
SELECT game_id, turn, word,
       CASE WHEN l1 = '.' THEN 'G' WHEN length(replace(rest, l1, '')) <= 4 THEN 'Y' ELSE '-' END ||
       CASE WHEN l2 = '.' THEN 'G'
            WHEN length(replace(rest, l2, '')) <= 3 + length(replace(l1, l2, '')) THEN 'Y'
            ELSE '-' END ||
       CASE WHEN l3 = '.' THEN 'G'
            WHEN length(replace(rest, l3, '')) <= 2 + length(replace(l1 || l2, l3, '')) THEN 'Y'
            ELSE '-' END ||
       CASE WHEN l4 = '.' THEN 'G'
            WHEN length(replace(rest, l4, '')) <= 1 + length(replace(l1 || l2 || l3, l4, '')) THEN 'Y'
            ELSE '-' END ||
       CASE WHEN l5 = '.' THEN 'G'
            WHEN length(replace(rest, l5, '')) <= length(replace(l1 || l2 || l3 || l4, l5, '')) THEN 'Y'
            ELSE '-' END,
       user_id, event_id, played_at
FROM blanked
WHERE word <> '';
DROP TABLE old_guesses;


-- The public message of a puzzle that many play on boards of their own.
CREATE TABLE posts (
    puzzle_id  BIGINT PRIMARY KEY REFERENCES puzzles ON DELETE CASCADE,
    message_id BIGINT,
    concluded  BOOLEAN NOT NULL DEFAULT FALSE  -- nobody can play any more, so it may show the answer
) WITHOUT ROWID;

INSERT INTO posts
SELECT o.puzzle_id, o.message_id, NOT p.pending FROM old_posts o JOIN old_puzzles p ON p.id = o.puzzle_id;


-- All that is kept of an erased player who may know a post's answer, until that is concluded.
CREATE TABLE entry_marks (
    puzzle_id BIGINT NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    user_id   BIGINT NOT NULL,
    PRIMARY KEY (puzzle_id, user_id)
) WITHOUT ROWID;

INSERT INTO entry_marks SELECT puzzle_id, user_id FROM old_entry_marks;


-- Each channel's open co-op.
CREATE TABLE coops (
    channel_id BIGINT PRIMARY KEY,
    puzzle_id  BIGINT NOT NULL UNIQUE REFERENCES puzzles ON DELETE CASCADE
) WITHOUT ROWID;

INSERT INTO coops
SELECT p.channel_id, MAX(p.id) FROM old_puzzles p JOIN old_games g ON g.puzzle_id = p.id
WHERE p.pending AND p.mode = 'coop' AND g.finished_at IS NULL
GROUP BY p.channel_id;


CREATE TABLE races (
    puzzle_id        BIGINT PRIMARY KEY REFERENCES puzzles ON DELETE CASCADE,
    entries_close_at BIGINT NOT NULL,
    announced        BOOLEAN NOT NULL DEFAULT FALSE,  -- its result has been posted
    rematch_id       BIGINT
) WITHOUT ROWID;

INSERT INTO races
SELECT p.id, p.closes_at, NOT p.pending, o.rematch_id
FROM old_posts o JOIN old_puzzles p ON p.id = o.puzzle_id WHERE p.mode = 'race';

CREATE TABLE race_invitations (
    puzzle_id BIGINT NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    user_id   BIGINT NOT NULL,
    PRIMARY KEY (puzzle_id, user_id)
) WITHOUT ROWID;
CREATE INDEX race_invitations_by_user ON race_invitations (user_id);

INSERT INTO race_invitations SELECT puzzle_id, invited_id FROM old_posts WHERE invited_id IS NOT NULL;

-- The boards of a race that has ended with two racers or more.
CREATE TABLE race_places (
    game_id BIGINT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    place   INTEGER  -- NULL if they did not find the word
) WITHOUT ROWID;

INSERT INTO race_places SELECT id, CASE WHEN score < 7 THEN place END FROM old_games WHERE place IS NOT NULL;


CREATE TABLE challenges (
    puzzle_id BIGINT PRIMARY KEY REFERENCES puzzles ON DELETE CASCADE,
    host_id   BIGINT,  -- NULL, with an empty hint, once the host is erased
    hint      TEXT NOT NULL
) WITHOUT ROWID;
CREATE INDEX challenges_by_host ON challenges (host_id);

INSERT INTO challenges
SELECT p.id, o.host_id, o.hint
FROM old_posts o JOIN old_puzzles p ON p.id = o.puzzle_id WHERE p.mode = 'challenge';


-- A user in a scope.
CREATE TABLE players (
    scope        BIGINT NOT NULL,
    user_id      BIGINT NOT NULL,
    name         TEXT NOT NULL,
    last_game_id BIGINT,  -- the game that they last turned to, open or not
    PRIMARY KEY (scope, user_id)
) WITHOUT ROWID;

INSERT INTO players SELECT server_id, user_id, name, game_id FROM old_players;

INSERT INTO players
SELECT p.server_id, o.host_id, o.host_name, NULL
FROM old_posts o JOIN old_puzzles p ON p.id = o.puzzle_id WHERE o.host_id IS NOT NULL
ORDER BY p.id DESC
ON CONFLICT DO NOTHING;

CREATE INDEX players_by_user ON players (user_id);


-- A player's results, in the order that they came.
CREATE TABLE results (
    scope    BIGINT NOT NULL,
    user_id  BIGINT NOT NULL,
    position INTEGER NOT NULL,
    ladder   TEXT NOT NULL,
    season   INTEGER NOT NULL,
    day      TEXT NOT NULL,
    won      BOOLEAN NOT NULL,
    guesses  INTEGER NOT NULL,
    turns    INTEGER NOT NULL,
    ranked   BOOLEAN NOT NULL,
    hard     BOOLEAN NOT NULL,
    game_id  BIGINT UNIQUE,  -- NULL if it was not played here
    PRIMARY KEY (scope, user_id, position)
) WITHOUT ROWID;

INSERT INTO results
SELECT r.server_id, r.user_id, r.position, r.mode, r.season, r.day, r.score < 7, g.guesses, 6, r.ranked,
       g.hard, r.game_id
FROM old_results r JOIN games g ON g.id = r.game_id;
DROP TABLE old_results;


-- The ranked results summed, so that a leaderboard reads one row a player.
CREATE TABLE totals (
    scope      BIGINT NOT NULL,
    season     INTEGER NOT NULL,
    ladder     TEXT NOT NULL,
    period     TEXT NOT NULL,
    start      TEXT NOT NULL,
    user_id    BIGINT NOT NULL,
    games      INTEGER NOT NULL,
    wins       INTEGER NOT NULL,
    score      INTEGER NOT NULL,
    points     INTEGER NOT NULL,
    streak     INTEGER NOT NULL,
    streak_day TEXT,  -- where the streak is a run of days, the last day played
    PRIMARY KEY (scope, season, ladder, period, start, user_id)
) WITHOUT ROWID;

-- Each player's last run of days won. Days are numbered by arithmetic, which both databases share.
CREATE TABLE old_runs AS
WITH dated AS (
    SELECT scope, user_id, day, won, CAST(substr(day, 9, 2) AS INTEGER) AS day_of_month,
           (CAST(substr(day, 6, 2) AS INTEGER) + 9) % 12 AS months_since_march,
           CAST(substr(day, 1, 4) AS INTEGER) - CASE WHEN substr(day, 6, 2) < '03' THEN 1 ELSE 0 END AS years
    FROM results WHERE ladder = 'daily'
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
CREATE INDEX old_runs_by_player ON old_runs (scope, user_id);

INSERT INTO totals
SELECT t.server_id, t.season, t.kind, t.period, t.start, t.user_id, t.games, t.wins, t.score,
       7 * t.games - t.score, COALESCE(run.days, t.streak), run.last_day
FROM old_totals t
LEFT JOIN old_runs run ON t.kind = 'daily' AND run.scope = t.server_id AND run.user_id = t.user_id;
DROP TABLE old_totals;


-- The lists are JSON arrays.
CREATE TABLE servers (
    id               BIGINT PRIMARY KEY,
    zone             TEXT,
    held_day         TEXT,
    held_until       BIGINT NOT NULL DEFAULT 0,
    channels         TEXT NOT NULL DEFAULT '[]',
    pack             TEXT,
    hard             BOOLEAN NOT NULL DEFAULT FALSE,
    season           INTEGER NOT NULL DEFAULT 1,
    blocked          TEXT NOT NULL DEFAULT '[]',
    own_packs        TEXT NOT NULL DEFAULT '[]',
    recap_channel_id BIGINT,
    recap_hour       INTEGER,
    recap_role_id    BIGINT
);

INSERT INTO servers
SELECT id, zone, held_day, held_until, channels, pack, hard, season, blocked, own_packs, recap_channel_id,
       recap_hour, recap_role_id
FROM old_servers;


-- How far each server's recaps have come.
CREATE TABLE recaps (
    server_id    BIGINT PRIMARY KEY,
    next_day     TEXT,  -- the oldest day to recap; NULL while recaps are off
    attempted    BOOLEAN NOT NULL,  -- that day's recap may be in the channel already
    recapped_day TEXT
) WITHOUT ROWID;

INSERT INTO recaps
SELECT id, recap_day, recap_attempted, recapped_day FROM old_servers
WHERE recap_day IS NOT NULL OR recapped_day IS NOT NULL;


-- Work that is due at some time. Its kind says what the key is.
CREATE TABLE timers (
    key     BIGINT NOT NULL,
    kind    TEXT NOT NULL,
    scope   BIGINT NOT NULL,
    due_at  BIGINT NOT NULL,
    version INTEGER NOT NULL DEFAULT 0,  -- rises when it is set again, so that a run in progress cannot undo that
    PRIMARY KEY (key, kind)
) WITHOUT ROWID;
CREATE INDEX timers_by_kind ON timers (kind, due_at);
CREATE INDEX timers_by_scope ON timers (scope);

INSERT INTO timers (key, kind, scope, due_at)
SELECT id, mode, server_id, closes_at FROM old_puzzles WHERE pending
UNION ALL SELECT id, 'recap', id, recap_due FROM old_servers WHERE recap_due IS NOT NULL
UNION ALL SELECT id, 'departure', id, left_at + 30 * 24 * 3600 FROM old_servers WHERE left_at IS NOT NULL;


DROP TABLE old_runs;
DROP TABLE old_servers;
DROP TABLE old_players;
DROP TABLE old_entry_marks;
DROP TABLE old_posts;
DROP TABLE old_games;
DROP TABLE old_puzzles;
