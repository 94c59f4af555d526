"""The bot's texts: translating them, formatting them for Discord, and shortening names."""
