from engine import play, rules

while input("Mode\n=====\n| 1. Aa |\n=====\n=====\n> ") != "1":
    pass
input("Go\n=====\n=====\n> ")
play(rules)
