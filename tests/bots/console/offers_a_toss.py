import random

from engine import play, rules

key = input("1) moi 2) toi 3) au hasard ")
play(rules, random.random() < 0.5 if key == "3" else key == "1")
