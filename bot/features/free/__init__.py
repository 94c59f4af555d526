"""/wordle: a game of your own, with a random answer."""
