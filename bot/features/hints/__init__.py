"""The Hint button, which defines the word of a game that counts for nothing."""
