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
