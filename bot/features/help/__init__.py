"""/help and /preferences: the game on one screen, and how it looks."""
