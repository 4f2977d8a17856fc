from recorded import good


def move(board):
    if board == "X........":
        return [][0]
    if board == ".X.......":
        return 9
    if board == "..X......":
        return None
    while board == "...X.....":
        pass
    return good(board)[0]
