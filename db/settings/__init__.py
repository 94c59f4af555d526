"""What servers and players have chosen."""
