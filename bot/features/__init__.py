"""A package for each feature. Features use the core, and never each other."""
