-- What the time was at the least, whatever the clock said.
ALTER TABLE heartbeats ADD COLUMN sure_at BIGINT;
