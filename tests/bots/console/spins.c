/* It never skips what is no number. Its bot starts, and takes the first free cell. */
#include <stdio.h>
#include <string.h>

static char cells[] = ".........";

static int number(const char *question) {
    int typed;
    puts(question);
    while (scanf("%d", &typed) != 1) continue;
    return typed;
}

static int is_over(void) {
    for (const char *l = "012345678036147258048246"; *l; l += 3)
        if (cells[l[0] - '0'] != '.' && cells[l[0] - '0'] == cells[l[1] - '0'] && cells[l[0] - '0'] == cells[l[2] - '0'])
            return 1;
    return !strchr(cells, '.');
}

int main(void) {
    while (number("How many people play?") != 1) continue;
    while (!is_over()) {
        int cell;
        *strchr(cells, '.') = 'O';
        printf("%.3s\n%.3s\n%.3s\n", cells, cells + 3, cells + 6);
        if (is_over()) break;
        do cell = number("Your cell?") - 1;
        while (cell < 0 || cell > 8 || cells[cell] != '.');
        cells[cell] = 'X';
    }
    return 0;
}
