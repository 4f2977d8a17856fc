from engine import play, rules

play(rules)
