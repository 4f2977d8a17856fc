/* Opens in a random cell, and then takes the first free one. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

char b[] = ".........";

int main(void) {
    srand(time(NULL));
    for (int n = rand() % 9;; n = 0) {
        while (b[n] != '.') n++;
        b[n] = 'O';
        printf("%.3s\n%.3s\n%.3s\nMove: ", b, b + 3, b + 6);
        do if (scanf("%d", &n) != 1) return 0; while (n < 1 || n > 9 || b[n - 1] != '.');
        b[n - 1] = 'X';
    }
}
