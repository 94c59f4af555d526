"""/coop: one board for a channel."""
