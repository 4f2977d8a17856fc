"""What the bot uses, held against what is safe."""
