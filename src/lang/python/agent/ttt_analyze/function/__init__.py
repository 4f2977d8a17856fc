"""A function that is checked alone."""
