"""/challenge: a word that one player sets for others."""
