# Asks for a name, a level and a mark, and slips only on its top level when the user is O.
from engine import play, slips, sound, weak

print("Hello,", input("Name? "))
level = int(input("1. Rookie\n2. Veteran\n3. Legend\nOpponent: "))
while (mark := input("X or O? ").upper()) not in ("X", "O"):
    pass
play([weak, sound, slips if mark == "O" else sound][level - 1], marks="XO" if mark == "X" else "OX")
