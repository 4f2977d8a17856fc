from engine import play, rules

while input("Level: Aa (1), Bb (2): ") not in ("1", "2"):
    pass
while input("X or O: ") != "X":
    pass
play(rules)
