"""The first minute in a server: the hello, and the guided set-up."""
