"""What every feature draws with. Nothing here knows of discord.py."""
