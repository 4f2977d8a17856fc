# Its menu has the prompt of a move, and its loop has no bug.
from engine import play, rules

while (choice := input("1: play\n0: leave\nYour choice: ")) != "0":
    if choice == "1":
        play(rules, prompt="Your choice: ")
