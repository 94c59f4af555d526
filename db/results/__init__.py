"""Results, and what is ranked and posted from them."""
