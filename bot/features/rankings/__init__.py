"""Results, and the leaderboards and statistics that are made of them."""
