import java.util.*;

/** A coin says who starts. The bot plays the first of its best cells, and keeps its scores. Its main is not static. */
class Tossed {
    final Map<String, Integer> scores = new HashMap<>();
    final char[] board = ".........".toCharArray();

    boolean isWon() {
        return Arrays.stream("012 345 678 036 147 258 048 246".split(" "))
                .map(line -> "" + board[line.charAt(0) - '0'] + board[line.charAt(1) - '0'] + board[line.charAt(2) - '0'])
                .anyMatch(marks -> marks.equals("XXX") || marks.equals("OOO"));
    }

    boolean isFull() {
        return new String(board).indexOf('.') < 0;
    }

    int score(int cell, char mark) {
        board[cell] = mark;
        String key = new String(board);
        if (!scores.containsKey(key)) scores.put(key, isWon() ? 1 : isFull() ? 0 : -score(best(other(mark)), other(mark)));
        board[cell] = '.';
        return scores.get(key);
    }

    char other(char mark) {
        return mark == 'X' ? 'O' : 'X';
    }

    int best(char mark) {
        int best = -1;
        for (int cell = 0; cell < 9; cell++) if (board[cell] == '.' && (best < 0 || score(cell, mark) > score(best, mark))) best = cell;
        return best;
    }

    void main() {
        Scanner in = new Scanner(System.in);
        Random random = new Random(System.currentTimeMillis());
        for (char mark = random.nextBoolean() ? 'X' : 'O'; !isWon() && !isFull(); mark = other(mark)) {
            int cell = mark == 'O' ? best(mark) : -1;
            while (cell < 0 || cell > 8 || board[cell] != '.') {
                System.out.print("Your cell (1-9): ");
                cell = in.nextInt() - 1;
            }
            board[cell] = mark;
            for (int row = 0; row < 9; row += 3) System.out.printf("%c %c %c%n", board[row], board[row + 1], board[row + 2]);
        }
    }
}
