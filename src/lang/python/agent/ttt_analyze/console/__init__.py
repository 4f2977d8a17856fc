"""A game at a console."""
