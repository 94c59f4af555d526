"""Work that is due, and when the bot was last up."""
