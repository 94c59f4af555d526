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
