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

-- An import posts only in the channel that it reads, and its row goes as soon as it has been undone.
ALTER TABLE imports DROP COLUMN asked_in;
UPDATE imports SET state = 'undoing' WHERE state = 'undone';
