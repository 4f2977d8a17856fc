// A file without a class. Its bot starts, and takes the first free cell.

char[] board = ".........".toCharArray();

void main() {
    while (true) {
        board[new String(board).indexOf('.')] = 'O';
        for (int row = 0; row < 9; row += 3) IO.println(new String(board, row, 3));
        int cell = Integer.parseInt(IO.readln("Your cell (0-8): "));
        while (board[cell] != '.') cell = Integer.parseInt(IO.readln("Another: "));
        board[cell] = 'X';
    }
}
