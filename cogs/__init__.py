"""An extension for each feature. The bot loads all that it finds here; start reading at wordle/chat.py."""
