"""A console game with a classic bug: against two opposite corners it takes a third, and is forked.

The board is a list of ten, numbered like a keypad, and the game starts on import.
To check it: ttt-analyze 'numpad.py:computer_move([" ", *cells], mark) - 1'
"""

import random

LINES = [(7, 8, 9), (4, 5, 6), (1, 2, 3), (7, 4, 1), (8, 5, 2), (9, 6, 3), (7, 5, 3), (9, 5, 1)]


def has_won(keys: list[str], mark: str) -> bool:
    return any(all(keys[key] == mark for key in line) for line in LINES)


def computer_move(keys: list[str], mark: str) -> int:
    free = [key for key in range(1, 10) if keys[key] == " "]
    for player in (mark, "O" if mark == "X" else "X"):
        for key in free:
            if has_won([*keys[:key], player, *keys[key + 1 :]], player):
                return key
    if 5 in free:
        return 5
    return random.choice([key for key in free if key in (1, 3, 7, 9)] or free)


keys = [" "] * 10
while " " in keys[1:] and not has_won(keys, "X") and not has_won(keys, "O"):
    keys[int(input("Your key: "))] = "X"
    if " " in keys[1:] and not has_won(keys, "X"):
        keys[computer_move(keys, "O")] = "O"
    print(*("|".join(keys[start : start + 3]) for start in (7, 4, 1)), sep="\n")
