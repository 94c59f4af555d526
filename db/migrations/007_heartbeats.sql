-- The bot follows Discord's clock, so a heartbeat needs only one time.
ALTER TABLE heartbeats DROP COLUMN sure_at;
