ALTER TABLE servers ADD COLUMN daily_length INTEGER;  -- NULL while the daily has the length of /wordle alone
