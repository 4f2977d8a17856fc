/* The game's clocks, seeds and generators.
 *
 * A generator that is seeded by a clock draws from our dice. Any other is the real one, whose state is the game's. */

#define SECOND 1000000000ULL

/* What every clock says while only a seed will know. */
#define SOME_TIME (1700000000 * SECOND)

/* A loop that seeds and draws so often is waiting for the next second. */
enum { SEEDINGS_A_SECOND = 2000 };

OURS struct {
    /* How far the game's clock is ahead of the time that this turn has taken. */
    u64 lead;
    u64 turn_start;
    bool was_read;
    /* The latest reading that may have gone anywhere. */
    u64 reading;
    u64 idle_readings;
} clocks;

OURS struct {
    bool is_open, is_idle;
    /* Those of the latest seed. */
    enum ttt_sink kind;
    const char *place;
} sink;

/* Whether a clock has been read for a seed, and whether a generator has had that. */
static enum { UNREAD, FRESH, SPENT } entropy;

/* The draws since a coarse seed, which come again if the same seed does. */
OURS struct {
    u64 seed, second, repeats;
    size_t length, next;
    u64 values[64];
} tape;

static u64 real_time(void) {
    struct timespec now;
    syscall(SYS_clock_gettime, CLOCK_MONOTONIC, &now);
    return now.tv_sec * SECOND + now.tv_nsec;
}

/* The user takes a second over each line. */
static void let_time_pass(void) {
    u64 now = real_time();
    clocks.lead += clocks.was_read ? (now - clocks.turn_start) / SECOND * SECOND + SECOND : 0;
    clocks.lead += SECOND, clocks.turn_start = now, clocks.was_read = false;
    tape.length = tape.next = 0;
}

void ttt_open(const char *place, enum ttt_sink kind) {
    sink.is_open = true, sink.is_idle = kind == TTT_NOTHING;
    if (!sink.is_idle) sink.kind = kind, sink.place = place, entropy = FRESH;
}

void ttt_close(void) { sink.is_open = sink.is_idle = false, use.place = NULL; }

int ttt_pause(void) { return clocks.lead += SECOND, 0; }

static u64 read_clock(void) {
    /* A game may divide by the time that it took. */
    if (sink.is_idle) return SOME_TIME + (clocks.idle_readings += SECOND);
    if (sink.is_open) return SOME_TIME + tape.repeats / SEEDINGS_A_SECOND % 2 * SECOND;
    distrust("it reads the clock", use.place);
    if (!clocks.was_read) clocks.lead += fair_up_to(clocks.reading ? 8 * SECOND : 10000000 * SECOND);
    clocks.was_read = true;
    return SOME_TIME + clocks.lead + (real_time() - clocks.turn_start);
}

STAND_IN time_t time(time_t *result) {
    time_t now = read_clock() / SECOND;
    if (!sink.is_open) clocks.reading = now;
    return result ? *result = now : now;
}

STAND_IN int clock_gettime(clockid_t which, struct timespec *result) {
    (void)which;
    u64 now = read_clock();
    if (!sink.is_open) clocks.reading = now;
    *result = (struct timespec){now / SECOND, now % SECOND};
    return 0;
}

STAND_IN int gettimeofday(struct timeval *result, void *zone) {
    (void)zone;
    u64 now = read_clock();
    if (!sink.is_open) clocks.reading = now / SECOND;
    *result = (struct timeval){now / SECOND, now % SECOND / 1000};
    return 0;
}

/* It counts from its first reading, since games keep it in an `int`. */
STAND_IN clock_t clock(void) {
    OURS u64 first;
    u64 now = read_clock();
    if (sink.is_open) return sink.is_idle ? (now - SOME_TIME) / (SECOND / CLOCKS_PER_SEC) : 1234567;
    if (!first) first = now - fair_up_to(SECOND / 100);
    return clocks.reading = (now - first) / (SECOND / CLOCKS_PER_SEC);
}

STAND_IN pid_t getpid(void) {
    if (sink.is_open) return 1000;
    distrust("it uses the number of its process", use.place);
    return clocks.reading = 1000 + fair_up_to(30000);
}

STAND_IN int nanosleep(const struct timespec *span, struct timespec *left) {
    (void)left;
    clocks.lead += span->tv_sec * SECOND + span->tv_nsec;
    return 0;
}

STAND_IN int usleep(useconds_t microseconds) { return clocks.lead += microseconds * 1000ULL, 0; }

STAND_IN unsigned sleep(unsigned seconds) { return clocks.lead += seconds * SECOND, 0; }

static void rewind_tape(u64 seed) {
    bool is_repeat = tape.length > 0 && tape.seed == seed && tape.second == clocks.lead / SECOND;
    if (is_repeat) abandon("it seeds its random numbers again within a second", sink.place);
    tape.repeats += is_repeat ? 1 + fair_up_to(1) : 0;
    tape.length = is_repeat ? tape.length : 0;
    tape.seed = seed, tape.second = clocks.lead / SECOND, tape.next = 0;
}

int ttt_is_chance(unsigned long long seed) {
    /* What the clocks say for a seed is larger, so this is a constant. */
    if (entropy == UNREAD || seed <= UINT16_MAX) return false;
    if (entropy == SPENT) return distrust("it uses a seed that may come from an earlier one", sink.place), false;
    entropy = SPENT;
    if (sink.kind == TTT_COARSE_SEED) rewind_tape(seed);
    else tape.length = tape.next = 0;
    return true;
}

/* A seed that went to no generator of ours may have gone to one of the game's own. */
static void check_seeds(void) {
    if (entropy == FRESH) distrust("it seeds a generator that we cannot follow", sink.place);
}

static u64 draw_now(u64 last) {
    struct use next = use;
    use = (struct use){0};
    end_opening();
    u64 top = next.range && next.range - 1 < last ? next.range - 1 : last;
    if (tape.next < tape.length) {
        u64 again = tape.values[tape.next++];
        return top < UINT64_MAX ? again % (top + 1) : again;
    }

    u64 value = value_for(next, last);
    if (sink.kind == TTT_COARSE_SEED && tape.length < LENGTH(tape.values)) {
        /* Next time the game may use the part that it leaves out now. */
        u64 rest = top < last ? (top + 1) * fair_up_to(last / (top + 1) - 1) : 0;
        tape.values[tape.length++] = value + rest, tape.next = tape.length;
    }
    return value;
}

unsigned long long ttt_draw(unsigned long long last) {
    bool falls_freely = dice.count > 0 && !dice.is_following;
    return falls_freely ? draw_now(last) : aside(draw_now, last);
}

void ttt_drew_for_itself(void) { use = (struct use){0}; }

unsigned long long ttt_roll(unsigned long long last) {
    if (!use.range || use.range != last + 1) use = (struct use){.place = use.place, .range = last + 1};
    return ttt_draw(last);
}

unsigned long long ttt_swap(unsigned long long last) { return ttt_at(""), ttt_roll(last); }

unsigned long long ttt_weigh(const double *weights, unsigned long count) {
    size_t index = 0, piece = 0;
    cut_by_weight(weights, count);
    u64 value = use.range > 1 ? ttt_draw(use.range - 1) : 0;
    for (; index + 1 < count; index++)
        if (weights[index] > 0 && value < ends[piece++]) break;
    return index;
}

/* The copy of a generator draws as its original does, so from here on both are real ones, with this seed. */
unsigned long long ttt_split(void) {
    distrust("it copies a random generator", use.place);
    return fair_up_to(UINT32_MAX);
}

/* `std::random_device`, as libstdc++ names its parts. */
void _ZNSt13random_device7_M_initERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE(void) {}
void _ZNSt13random_device7_M_finiEv(void) {}
unsigned _ZNSt13random_device9_M_getvalEv(void) { return sink.is_open ? 0x9E3779B9 : ttt_draw(UINT32_MAX); }

/* The generator behind `rand`, which starts as if it were seeded with 1. */
static struct {
    bool is_chance;
    struct random_data real;
    int32_t table[32];
} shared;

static void seed_for_real(unsigned seed) { initstate_r(seed, (char *)shared.table, sizeof shared.table, &shared.real); }

/* A clock that has cost the proof already still makes a seed. */
static void seed_shared(unsigned seed) {
    if (entropy != FRESH && clocks.reading && seed == (unsigned)clocks.reading)
        entropy = FRESH, sink.kind = TTT_COARSE_SEED, clocks.reading = 1;
    shared.is_chance = ttt_is_chance(seed);
    if (!shared.is_chance) seed_for_real(seed);
}

static int draw_shared(void) {
    int32_t value;
    if (shared.is_chance) return ttt_draw(RAND_MAX);
    if (!shared.real.state) seed_for_real(1);
    ttt_drew_for_itself();
    random_r(&shared.real, &value);
    return value;
}

STAND_IN void srand(unsigned seed) { seed_shared(seed); }
STAND_IN void srandom(unsigned seed) { seed_shared(seed); }
STAND_IN int rand(void) { return draw_shared(); }
STAND_IN long random(void) { return draw_shared(); }
