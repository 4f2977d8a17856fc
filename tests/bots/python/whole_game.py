from flatten import flatten
from recorded import good

print("Welcome!")
state = [" "] * 9


def from_global():
    print("move", state, 1)
    return good("".join(state).replace(" ", "."))[0]


def spoiling(grid):
    cell = good(flatten(grid))[0]
    grid[0][0] = grid[1][1] = "spoilt"
    return divmod(cell, 3)


name = input("Your name? ")
print("Hello", name)
while True:
    try:
        state[int(input("Cell? "))] = "X"
    except:
        print("Try again")
