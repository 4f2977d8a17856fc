/* How the next draw is used. Its values are cut into pieces that the game cannot tell apart, one for each option.
 *
 * A few values are probed one by one. Of more, only a monotone key is of use, whose steps are found by bisection. */

OURS struct use {
    const char *place;
    /* How many values matter: 0 for all that the generator has. */
    u64 range;
    /* Whether it is known to be cut, though that is not worked out for dice that fall freely. */
    bool is_cut;
    size_t pieces;
} use;

/* Where each piece ends. */
OURS u64 ends[TTT_MAX_PIECES];

long long ttt_divisor __attribute__((section("ttt_ours")));

OURS struct {
    bool is_on, has_key;
    /* That of the piece in hand, which reaches `low` and does not reach `high`. */
    double key;
    u64 low, high, range;
} search;

int ttt_at(const char *place) {
    use = (struct use){.place = place};
    return 1;
}

int ttt_modulo(const char *place, long long by) {
    use = (struct use){.place = place, .range = by ? llabs(by) : 1};
    ttt_divisor = by;
    return 1;
}

void ttt_cut(const char *place, long long by, int is_monotone) {
    end_opening();
    u64 range = by ? (u64)llabs(by) : RAND_MAX + 1ULL;
    use = (struct use){.place = place, .range = llabs(by), .is_cut = is_monotone || range <= TTT_MAX_PIECES};
    search = (__typeof__(search)){.is_on = use.is_cut && dice.is_following, .high = range, .range = range};
}

int ttt_probing(void) { return search.is_on; }

long long ttt_probe(void) {
    if (!search.has_key) return search.low;
    return search.range <= TTT_MAX_PIECES ? search.low + 1 : (search.low + search.high) / 2;
}

void ttt_probed(double key) {
    if (!search.has_key) search.key = key, search.has_key = true;
    else if (key == search.key) search.low = ttt_probe();
    else search.high = ttt_probe();
    if (search.low + 1 < search.high) return;

    ends[use.pieces++] = search.low = search.high;
    search.high = search.range, search.has_key = false;
    search.is_on = search.low < search.range && use.pieces < TTT_MAX_PIECES;
    if (!search.is_on && search.low < search.range) use.is_cut = false, use.pieces = 0;
}

/* Each weight that is not 0 gets a piece of the steps of a fraction, however small it is. */
static void cut_by_weight(const double *weights, size_t count) {
    double total = 0, sum = 0;
    for (size_t i = 0; i < count; i++) total += weights[i];
    use.range = TTT_STEPS, use.is_cut = true, use.pieces = 0;
    for (size_t i = 0; i < count; i++) {
        if (!(weights[i] > 0)) continue;
        u64 end = (sum += weights[i]) / total * TTT_STEPS + 0.5, start = use.pieces ? ends[use.pieces - 1] : 0;
        use.range = ends[use.pieces++] = end > start ? end : start + 1;
    }
}

/* A value from 0 to `last`. Under a script it is the lowest of its piece. */
static u64 value_for(struct use use, u64 last) {
    if (use.range > 0 && use.range - 1 <= last) last = use.range - 1;
    else if (use.range > 0 || !use.is_cut) abandon("it uses a random number in a way that we cannot follow", use.place);
    if (last == 0 || use.pieces == 1) return 0;

    dice.count++;
    struct draw *draw = follow(use.pieces ? use.pieces - 1 : last, use.place);
    if (!draw) return free_up_to(last);
    if (!use.pieces) return draw->taken;
    u64 start = draw->taken ? ends[draw->taken - 1] : 0;
    draw->part = ends[draw->taken] - start, draw->whole = last + 1;
    return start;
}

void ttt_forget(const volatile void *bytes, unsigned long count) { memset((void *)bytes, 0, count); }
