from engine import play, rules, weak


def pick(question, keys):
    while (key := input(question)) not in keys:
        print("Pardon?")
    return key


pick("Colour: 1) red 2) green 3) blue: ", list("123"))
pick("Sound? (y/n) ", ["y", "n"])
pick("Hints? (y/n) ", ["y", "n"])
pick("Pace: 1) slow 2) steady 3) quick: ", list("123"))
user = pick("Do you start? (y/n) ", ["y", "n"]) == "y"
play(rules if pick("1) Easy 2) Hard: ", ["1", "2"]) == "2" else weak, user)
