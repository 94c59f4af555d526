"""Sharing a finished game without spoiling its word."""
