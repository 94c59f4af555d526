"""Results from the Times and Discord's activity, and imports of old ones."""
