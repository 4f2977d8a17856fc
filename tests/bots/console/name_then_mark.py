from engine import play, rules

input("Name: ")
while input("X or O: ") != "X":
    pass
play(rules)
