"""Our dice, behind each source of chance that we can follow."""
