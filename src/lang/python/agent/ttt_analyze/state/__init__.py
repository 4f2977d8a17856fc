"""What the bot remembers, and the ways back to an earlier moment."""
