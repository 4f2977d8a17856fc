from engine import play, rules, sound, weak

bot = {"1": weak, "3": sound}.get(input("Press 1 for Aa, 2 for Bb or 3 for Cc "), rules)
while input("X or O: ") != "X":
    pass
play(bot)
