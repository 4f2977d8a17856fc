from search import is_first_best


def new_board():
    return ["-"] * 9


def best_move(board, player):
    return is_first_best(board, player, "O" if player == "X" else "X")


if __name__ == "__main__":
    board = new_board()
    board[int(input("Your cell? "))] = "X"
    print("I have thought of a move, and keep it to myself.")
