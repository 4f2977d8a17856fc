/* Prints the value of the idiom on the line whose number is typed.
 * After `=>` stand its values with their odds, worked out by hand, or the words of the reason why it is sampled,
 * with # for the line. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define ON case __LINE__:
#define BELOW(n) rand() % n
#define FRACTION ((double)rand() / RAND_MAX)

static int two(void) { return 2; }

static int seeded_anew(void) {
    srand(time(NULL));
    return rand() % 2;
}

static int idiom(int line) {
    int three = 3, x, cells[] = {4, 7};
    double slip = 0.25;
    switch (line) {
    ON return rand() % 3;                                    /* => 0:1 1:1 2:1 */
    ON return 1 + rand() % three * 2;                        /* => 1:1 3:1 5:1 */
    ON return (int)(rand()) % (three - 1) - 1;               /* => -1:1 0:1 */
    ON return cells[rand() % (sizeof cells / sizeof *cells)]; /* => 4:1 7:1 */
    ON return rand() % two() + rand() % two();               /* => 0:1 1:2 2:1 */
    ON return rand() % (1 + rand() % 2);                     /* => 0:3 1:1 */
    ON return BELOW(three - 1);                              /* => -1:1 0:1 1:1 */
    ON return rand() & 1;                                    /* => 0:1 1:1 */
    ON return rand() % 100 < 30;                             /* => 0:7 1:3 */
    ON return rand() % 1000000 == 123456;                    /* => 0:999999 1:1 */
    ON return 10 >= rand() % 1000 + 1 && three;              /* => 0:99 1:1 */
    ON return rand() % 9 - 1 < 3u;                           /* => 0:2 1:1 */
    ON return rand() > RAND_MAX / 4;                         /* => 0:1 1:3 */
    ON return FRACTION < slip;                               /* => 0:3 1:1 */
    ON return rand() / (RAND_MAX / 3 + 1);                   /* => 0:1 1:1 2:1 */
    ON return (int)(three * (rand() / (RAND_MAX + 1.0)));    /* => 0:1 1:1 2:1 */
    ON return floor(rand() / (RAND_MAX + 1.0) * 2);          /* => 0:1 1:1 */
    ON { int y = rand() / (RAND_MAX + 1.0) * 2; return y; }  /* => 0:1 1:1 */
    ON { double r = FRACTION; return r < 0.1 ? 0 : r < 0.5 ? 1 : 2; } /* => 0:1 1:4 2:5 */
    ON { double r = FRACTION; if (r < slip) return 1; return 0; }     /* => 0:3 1:1 */
    ON { double r = FRACTION; slip *= 2; return r < slip; }  /* => cannot follow */
    ON { double r = FRACTION; return r < 0.5 ? r * 9 : 0; }  /* => cannot follow */
    ON { int r = rand(); return r % 3; }                     /* => cannot follow */
    ON return three * rand() % 3;                            /* => cannot follow (idioms.c, line #) */
    ON return -rand() % 3;                                   /* => cannot follow */
    ON return (char)rand() % 3;                              /* => cannot follow */
    ON return rand() * 9 / RAND_MAX;                         /* => cannot follow */
    ON return rand() / 7 % 3;                                /* => cannot follow */
    ON { int (*draw)(void) = rand; return draw() % 3; }      /* => cannot follow */
    ON return rand() % 1000000;                              /* => 50,000 branches */
    ON return seeded_anew();                                 /* => 0:1 1:1 */
    ON return seeded_anew() - seeded_anew();                 /* => again within a second */
    ON { time_t t; srand((unsigned)time(&t)); return rand() % 2; }      /* => 0:1 1:1 */
    ON { unsigned seed = time(0); srand(seed); return rand() % 2; }     /* => 0:1 1:1 */
    ON { unsigned seed = time(0); srand(seed); return seed % 2; }       /* => reads the clock */
    ON srand(time(0) % 2); return rand() % 2;                /* => reads the clock */
    ON return time(0) % 2;                                   /* => reads the clock (idioms.c, line #) */
    ON { clock_t start = clock(); while (clock() < start + 99 * CLOCKS_PER_SEC); return 5; } /* => 5:1 */
    ON { clock_t a, b; a = clock(); b = clock(); long took = (b - a) / 1000; printf("%.0ld", 0 / took); return 5; } /* => 5:1 */
    ON { clock_t a = clock(); long half = a / 2; printf("%ld", a); return half % 2; } /* => reads the clock */
    ON { clock_t a = clock(); for (x = 0; x < a; x += 9999); return x; }              /* => reads the clock */
    ON { time_t t; time(&t); srand(t); return rand() % 2; }             /* => 0:1 1:1 */
    /* The GNU C library's first number from the seed 1 is 1804289383. */
    ON srand(1); return rand() % 1000;                       /* => 383:1 */
    ON { unsigned seed = time(0); srand(1); x = rand() % 1000; srand(seed); return x; } /* => 383:1 */
    ON { FILE *f = fopen("score", "a+"); fputs("7", f); rewind(f); fscanf(f, "%d", &x); return x; } /* => 7:1 */
    ON return fopen("/dev/urandom", "r") != NULL;            /* => file of the system's */
    }
    return -1;
}

int main(void) {
    int line;
    srand(time(NULL));
    if (scanf("%d", &line) == 1) printf("%d", idiom(line));
}
