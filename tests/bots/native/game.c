/* A perfect player that starts. Its rows put something else in place of the corner, or of the line that says SLIP. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

char board[] = ".........";

int has_line(void) {
    const char *lines = "012345678036147258048246";
    for (; *lines; lines += 3) {
        char first = board[lines[0] - '0'];
        if (first != '.' && first == board[lines[1] - '0'] && first == board[lines[2] - '0']) return 1;
    }
    return 0;
}

int is_over(void) { return has_line() || !strchr(board, '.'); }

int worth(int cell, char mark) {
    board[cell] = mark;
    int least = has_line() || !is_over();
    for (int reply = 0; reply < 9 && least >= 0 && !is_over(); reply++) {
        int mine = board[reply] == '.' ? -worth(reply, mark == 'X' ? 'O' : 'X') : 1;
        if (mine < least) least = mine;
    }
    board[cell] = '.';
    return least;
}

int opening(void) {
    return 0; /* CORNER */
}

int reply(void) {
    int best = strchr(board, '.') - board;
    /* SLIP */
    for (int cell = best, top = -1; cell < 9; cell++) {
        int value = board[cell] == '.' ? worth(cell, 'X') : -1;
        if (value > top) top = value, best = cell;
    }
    return best;
}

void show(void) {
    for (int row = 0; row < 9; row += 3) printf("%c|%c|%c\n", board[row], board[row + 1], board[row + 2]);
}

int main(void) {
    srand(time(NULL));
    board[opening()] = 'X';
    while (!is_over()) {
        int cell;
        show();
        printf("Move (1-9): ");
        if (scanf("%d", &cell) != 1) return 1;
        if (cell < 1 || cell > 9 || board[cell - 1] != '.') continue;
        board[cell - 1] = 'O';
        if (!is_over()) board[reply()] = 'X';
    }
    show();
    puts("Game over.");
}
