"""What every mode of play shares: finding, changing, storing and showing a game. It names no feature."""
