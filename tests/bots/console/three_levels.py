from engine import play, rules, sound, weak

LEVELS = [weak, rules, sound]
play(LEVELS[int(input("1. Aa\n2. Bb\n3. Cc\n? ")) - 1])
