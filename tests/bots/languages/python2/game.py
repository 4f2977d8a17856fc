import re

cells = "." * 9
while True:
    cells = cells.replace(".", "O", 1)
    print "\n".join(re.findall("...", cells))
    over = r"^\w*$|^(...)*(\w)\2\2|(\w)..\3..\3|(\w)...\4...\4|^..(\w).\5.\5"
    if re.search(over, cells):
        break
    cell = input("Cell? ")
    while cell not in range(1, 10) or cells[cell - 1] != ".":
        cell = input("Cell? ")
    cells = cells[:cell - 1] + "X" + cells[cell:]
    if re.search(over, cells):
        break
