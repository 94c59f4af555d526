"""/race: the same word and the same time, on a private board each."""
