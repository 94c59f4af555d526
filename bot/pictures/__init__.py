"""Tiles and charts as PNG files. Only `design` can be imported without loading Pillow."""
