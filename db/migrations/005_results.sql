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
