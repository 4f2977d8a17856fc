from engine import play, rules

play(rules, input("Qui commence ? 1) moi 2) toi ") == "1")
