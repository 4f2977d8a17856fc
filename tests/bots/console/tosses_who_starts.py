import random

from engine import play, rules

play(rules, random.random() < 0.5)
