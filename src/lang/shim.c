/* Linked or preloaded into a game: each run has a clock of its own, and sleeps and clears cost nothing. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

/* The game's own function of the same name wins. */
#define STAND_IN __attribute__((weak))

#ifdef __GLIBC__
extern char __libc_single_threaded __attribute__((weak));
#define HAS_THREADS (&__libc_single_threaded && !__libc_single_threaded)
#else
#define HAS_THREADS 0
#endif

/* How many seconds its clock is ahead. */
static double lead;
static unsigned long long dice;

__attribute__((constructor)) static void start(void) {
    const char *seed = getenv("TTT_CLOCK");
    dice = seed ? strtoull(seed, NULL, 10) : 0;
    lead = -(double)(dice % 300000000);
    if (seed) unsetenv("LD_PRELOAD");
}

/* Each wait for input takes a few seconds, as it would with a person. */
STAND_IN time_t time(time_t *result) {
    static long waits;
    struct rusage usage;
    struct timespec now;
    if (!HAS_THREADS && getrusage(RUSAGE_SELF, &usage) == 0 && usage.ru_nvcsw != waits) {
        waits = usage.ru_nvcsw;
        dice = dice * 6364136223846793005ULL + 1442695040888963407ULL;
        lead += 1 + (dice >> 60);
    }
    clock_gettime(CLOCK_REALTIME, &now);
    now.tv_sec += (time_t)lead;
    if (result) *result = now.tv_sec;
    return now.tv_sec;
}

/* A loop that seeds and draws until it finds a free cell is waiting for the next second. */
STAND_IN void srand(unsigned seed) {
    static unsigned last, repeats;
    repeats = seed == last ? repeats + 1 : 0;
    last = seed;
    if (repeats > 200) lead += 1;
    ((void (*)(unsigned))dlsym(RTLD_NEXT, "srand"))(seed);
}

/* Threads may depend on each other's sleeps, so theirs are real. */
static int nap(time_t seconds, long nanoseconds) {
    struct timespec span = {seconds, nanoseconds};
    if (HAS_THREADS)
        return ((int (*)(const struct timespec *, struct timespec *))dlsym(RTLD_NEXT, "nanosleep"))(&span, NULL);
    lead += seconds + nanoseconds / 1e9;
    return 0;
}

STAND_IN int nanosleep(const struct timespec *span, struct timespec *left) {
    if (left) left->tv_sec = left->tv_nsec = 0;
    return nap(span->tv_sec, span->tv_nsec);
}

STAND_IN int usleep(useconds_t microseconds) { return nap(microseconds / 1000000, microseconds % 1000000 * 1000L); }

STAND_IN unsigned sleep(unsigned seconds) {
    nap(seconds, 0);
    return 0;
}

static int is_command(const char *command, const char *name) {
    size_t length = strlen(name);
    command += strspn(command, " @");
    return strncasecmp(command, name, length) == 0 && strchr(" |>", command[length]);
}

STAND_IN int system(const char *command) {
    static const char *const cosmetic[] = {"pause", "color", "title", "chcp", "mode", "sleep", "timeout"};
    size_t i;
    if (!command) return 1;
    if (is_command(command, "clear") || is_command(command, "cls")) {
        fputs("\033[H\033[2J", stdout);
        return fflush(stdout);
    }
    for (i = 0; i < sizeof cosmetic / sizeof *cosmetic; i++)
        if (is_command(command, cosmetic[i])) return 0;
    return ((int (*)(const char *))dlsym(RTLD_NEXT, "system"))(command);
}
