from engine import play, slips, sound, weak

LEVELS = {"Easy": weak, "Hard": sound, "Godlike": slips}
for number, name in enumerate(LEVELS, 1):
    print(f"{number}. {name}")
play(list(LEVELS.values())[int(input("Level: ")) - 1])
