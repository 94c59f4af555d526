"""/packs: a server's own words."""
