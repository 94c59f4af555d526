"""/daily: one word a day for everyone in a scope."""
