from engine import play, rules

if input("Size (integer): ") != "3":
    while True:
        input("No room. ")
play(rules)
