-- The words among which evasive puzzles hide, as they were when the first was drawn. Both have one a line.
CREATE TABLE pools (
    id          BIGINT PRIMARY KEY,
    scope       BIGINT NOT NULL,  -- 0 if they are from one of the operator's packs
    words       TEXT NOT NULL,
    definitions TEXT NOT NULL
);

ALTER TABLE puzzles ADD COLUMN pool_id BIGINT;  -- if its word dodges
ALTER TABLE puzzles ADD COLUMN blocked TEXT;  -- the pool's words that it leaves out, one a line
ALTER TABLE puzzles ADD COLUMN length_chosen BOOLEAN NOT NULL DEFAULT FALSE;  -- by its player
ALTER TABLE games ADD COLUMN answer TEXT;  -- the word that a dodging game ended on
