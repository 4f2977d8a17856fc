printf 'X . .\n. O .\n. . .\n\nX X O\n. O .\n. . .\n\nX X O\nO O .\nX . .\n\nX X O\nO O X\nX O X\nA draw\n'
