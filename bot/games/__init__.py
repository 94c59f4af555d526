"""The one path of a guess. It names no mode and no feature.

routing, typed_words    which game a word is meant for, and whether it is a guess at all
guessing                plays the word
games, editor           lock, change and store a game
presenter               draws the board
"""
