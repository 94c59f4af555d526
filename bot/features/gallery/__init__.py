"""Other players' boards on a word that many play."""
