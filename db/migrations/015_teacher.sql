-- The coach's overall skill for the game, from 0 to 99. NULL until /stats has had it scored.
ALTER TABLE results ADD COLUMN skill INTEGER;
