"""A game in a window."""
