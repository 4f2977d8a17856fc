def flatten(grid):
    return "".join(mark or "." for row in grid for mark in row)
