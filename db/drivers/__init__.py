"""The SQLite and PostgreSQL drivers, and their upkeep: migrations, backups and copying."""
