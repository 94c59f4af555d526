"""A DM, at an hour of the player's choosing, on each day that they have not played."""
