"""Reads Discord's events, and sends it messages at the pace that it allows."""
