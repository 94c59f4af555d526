"""Giving people their data, and erasing players and servers."""
