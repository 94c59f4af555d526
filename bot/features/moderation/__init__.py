"""/moderate: blocked words, seasons, and removing results."""
