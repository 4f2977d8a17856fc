/* Only its own build says what the bot's mark is. */
#include <stdio.h>
#include <string.h>

static char cells[] = ".........";

static int is_over(void) {
    for (const char *l = "012345678036147258048246"; *l; l += 3)
        if (cells[l[0] - '0'] != '.' && cells[l[0] - '0'] == cells[l[1] - '0'] && cells[l[0] - '0'] == cells[l[2] - '0'])
            return 1;
    return !strchr(cells, '.');
}

int main(void) {
    while (!is_over()) {
        char line[80];
        *strchr(cells, '.') = MARK;
        printf("%.3s\n%.3s\n%.3s\n", cells, cells + 3, cells + 6);
        if (is_over()) break;
        while (puts("Cell?"), fgets(line, sizeof line, stdin))
            if (strspn(line, "123456789") == 1 && cells[*line - '1'] == '.') break;
        cells[*line - '1'] = 'X';
    }
    return 0;
}
