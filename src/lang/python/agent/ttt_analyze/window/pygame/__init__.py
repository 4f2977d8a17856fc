"""The `Surface` of pygame."""
