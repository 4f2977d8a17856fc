import engine


def best_move(board):
    engine.board[:] = [it or "." for it in board]
    return engine.rules()


if __name__ == "__main__":
    from PyQt6.QtWidgets import QApplication

    board = [""] * 9
    QApplication([]).exec()
