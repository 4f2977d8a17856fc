/* Linked or preloaded into a game: each run has a clock of its own, and sleeps and clears cost nothing.
 *
 * It acts only in the process that we started, and skips only a sleep that nothing else could be timed by. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* The game's own function of the same name wins. */
#define STAND_IN __attribute__((weak))

/* The function that `name` stands in for. */
#define REAL(name) ({ static __typeof__(name) *real; real ? real : (real = dlsym(RTLD_NEXT, #name)); })

#ifdef __GLIBC__
extern char __libc_single_threaded __attribute__((weak));
#define HAS_THREADS (!&__libc_single_threaded || !__libc_single_threaded)
#define IS_NAMED(name) (!strcmp(program_invocation_short_name, name))
#else
#define HAS_THREADS 0
#define IS_NAMED(name) 0
#endif

/* In seconds. A longer sleep is no pause for effect. */
#define LONGEST_PAUSE 10

/* The process in which it acts. */
static pid_t game;

/* How many seconds the time of day is ahead, and the clock that measures spans. The first starts far behind, so that a
 * wait until some time of day is never made longer. */
static double lead, steady_lead;
static unsigned long long dice;

/* A script's `sleep` command counts as the script. */
__attribute__((constructor)) static void start(void) {
    const char *seed = getenv("TTT_CLOCK");
    if (!seed || getsid(0) != (IS_NAMED("sleep") ? getppid() : getpid())) return;
    game = getpid();
    dice = strtoull(seed, NULL, 10);
    lead = -1e6 - dice % 300000000;
}

static int is_the_game(void) { return game && game == getpid(); }

static double seconds_of(const struct timespec *span) { return span->tv_sec + span->tv_nsec / 1e9; }

/* Each wait for input takes a few seconds, as it would with a person. */
static double lead_now(void) {
    static long waits;
    struct rusage usage;
    if (game && !HAS_THREADS && getrusage(RUSAGE_SELF, &usage) == 0 && usage.ru_nvcsw != waits) {
        waits = usage.ru_nvcsw;
        dice = dice * 6364136223846793005ULL + 1442695040888963407ULL;
        lead += 1 + (dice >> 60);
    }
    return lead;
}

STAND_IN time_t time(time_t *result) {
    time_t now = REAL(time)(NULL) + (time_t)lead_now();
    return result ? *result = now : now;
}

/* Threads wait for each other by these clocks, so they get the true ones. A search that watches a fine clock must not
 * find its time gone, so the waits for input count only once `time` has seen them. */
STAND_IN int clock_gettime(clockid_t which, struct timespec *now) {
    int failure = REAL(clock_gettime)(which, now);
    double ahead = which == CLOCK_REALTIME ? lead : which == CLOCK_MONOTONIC ? steady_lead : 0;
    if (failure || HAS_THREADS) return failure;
    long long nanoseconds = now->tv_sec * 1000000000LL + now->tv_nsec + (long long)(ahead * 1e9);
    *now = (struct timespec){nanoseconds / 1000000000, nanoseconds % 1000000000};
    return 0;
}

/* A loop that seeds and draws until it finds a free cell is waiting for the next second. */
STAND_IN void srand(unsigned seed) {
    static unsigned last, repeats;
    repeats = seed == last ? repeats + 1 : 0;
    last = seed;
    if (game && repeats > 200) lead += 1;
    REAL(srand)(seed);
}

/* Whether the sleep is taken as slept. It is not while a thread, a child or an alarm could act in the meantime. */
static int skips(double seconds) {
    int error = errno;
    siginfo_t child;
    struct itimerval alarm;
    int is_alone = seconds >= 0 && seconds <= LONGEST_PAUSE && !HAS_THREADS && is_the_game() &&
                   waitid(P_ALL, 0, &child, WEXITED | WNOHANG | WNOWAIT) < 0 && getitimer(ITIMER_REAL, &alarm) == 0 &&
                   !timerisset(&alarm.it_value);
    if (is_alone) lead += seconds;
    errno = error;
    return is_alone;
}

STAND_IN int nanosleep(const struct timespec *span, struct timespec *left) {
    return skips(seconds_of(span)) ? 0 : REAL(nanosleep)(span, left);
}

STAND_IN int usleep(useconds_t microseconds) { return skips(microseconds / 1e6) ? 0 : REAL(usleep)(microseconds); }

STAND_IN unsigned sleep(unsigned seconds) { return skips(seconds) ? 0 : REAL(sleep)(seconds); }

STAND_IN int select(int count, fd_set *reads, fd_set *writes, fd_set *errors, struct timeval *span) {
    int is_sleep = span && (count == 0 || (!reads && !writes && !errors));
    if (is_sleep && skips(span->tv_sec + span->tv_usec / 1e6)) timerclear(span);
    return REAL(select)(count, reads, writes, errors, span);
}

#ifdef __linux__
STAND_IN int clock_nanosleep(clockid_t which, int flags, const struct timespec *until, struct timespec *left) {
    struct timespec now = {0, 0};
    if (flags & TIMER_ABSTIME) clock_gettime(which, &now);
    return skips(seconds_of(until) - seconds_of(&now)) ? 0 : REAL(clock_nanosleep)(which, flags, until, left);
}

/* Whether only the process itself can make it ready. */
static int is_event(int descriptor) {
    char link[32], target[32] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
    return readlink(link, target, sizeof target - 1) > 0 && !strcmp(target, "anon_inode:[eventfd]");
}

/* Ruby sleeps so, and then looks at the clock to see whether it has. */
STAND_IN int ppoll(struct pollfd *files, nfds_t count, const struct timespec *span, const sigset_t *signals) {
    if (game && span && count == 1 && is_event(files->fd)) {
        int ready = REAL(ppoll)(files, count, &(struct timespec){0, 0}, signals);
        if (ready) return ready;
        if (skips(seconds_of(span))) return steady_lead += seconds_of(span), 0;
    }
    return REAL(ppoll)(files, count, span, signals);
}
#endif

static int is_command(const char *command, const char *name) {
    size_t length = strlen(name);
    command += strspn(command, " @");
    return strncasecmp(command, name, length) == 0 && strchr(" |>", command[length]) && !strpbrk(command, ";&");
}

STAND_IN int system(const char *command) {
    static const char *const cosmetic[] = {"pause", "color", "title", "chcp", "mode", "sleep", "timeout /t"};
    if (!command || !is_the_game()) return REAL(system)(command);
    if (is_command(command, "clear") || is_command(command, "cls")) {
        fputs("\033[H\033[2J", stdout);
        return fflush(stdout);
    }
    for (size_t i = 0; i < sizeof cosmetic / sizeof *cosmetic; i++)
        if (is_command(command, cosmetic[i])) return 0;
    return REAL(system)(command);
}
