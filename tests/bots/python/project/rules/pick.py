def first(cells):
    return cells[0]
