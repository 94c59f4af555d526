ALTER TABLE servers ADD COLUMN tracked_channels TEXT NOT NULL DEFAULT '[]';
ALTER TABLE servers ADD COLUMN ladder TEXT NOT NULL DEFAULT 'all';
ALTER TABLE servers ADD COLUMN today_channel_id BIGINT;  -- NULL while the Today post goes where the recap does
ALTER TABLE servers ADD COLUMN today_off BOOLEAN NOT NULL DEFAULT FALSE;
