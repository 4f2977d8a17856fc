/* The dice behind a game's draws: followed branch by branch, or rolled from a seed. */

/* Past this many draws the dice fall freely, as they do at a draw of more options than these. */
enum { MAX_DRAWS = 500 };
#define MAX_OPTIONS (1ULL << 32)

/* Chance that is not in our hands. */
struct doubt {
    const char *cause, *place;
};

/* Those of one turn. */
OURS struct {
    bool is_following, leans, overran;
    u64 generator, count;
    size_t scripted, followed;
    struct doubt doubt;
} dice;

OURS u64 script[MAX_DRAWS];

OURS struct draw {
    u64 taken, options;
    /* Its chance, where the options are uneven. */
    u64 part, whole;
    u64 state;
    const char *place;
} draws[MAX_DRAWS];

/* Why no turn from here on can be part of a proof. */
OURS struct doubt lasting_doubt;

/* How much of this turn's input the game has had. */
OURS u64 bytes_taken;

static void start_dice(const char *request) {
    const char *options = field(request, "script"), *leans = field(request, "lean");
    memset(&dice, 0, sizeof dice);
    dice.is_following = options;
    dice.leans = leans && *leans == 't';
    dice.generator = mix(1, number_field(request, "seed"));
    while (options && dice.scripted < MAX_DRAWS && next_item(&options))
        script[dice.scripted++] = strtoull(options, (char **)&options, 10);
}

/* Lets the rest of the turn's dice fall freely. */
static void abandon(const char *cause, const char *place) {
    end_opening();
    if (!dice.doubt.cause) dice.doubt = (struct doubt){cause, place};
    dice.is_following = false;
}

static void distrust(const char *cause, const char *place) {
    abandon(cause, place);
    if (!lasting_doubt.cause) lasting_doubt = (struct doubt){cause, place};
}

/* SplitMix64, from 0 to `last`. */
static u64 fair_up_to(u64 last) {
    u64 bits = dice.generator += 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    bits ^= bits >> 31;
    return last == UINT64_MAX ? bits : bits % (last + 1);
}

static u64 free_up_to(u64 last) { return dice.leans && fair_up_to(1) ? last * fair_up_to(1) : fair_up_to(last); }

/* Only a place that has drawn before can be in a loop. A library's own loops all end. */
static u64 state_at(const char *place, u64 last) {
    for (size_t i = 0; i < dice.followed && (!place || *place); i++)
        if (draws[i].place == place) return digest(mix(bytes_taken, last));
    return 0;
}

/* The draw with the option that the script takes, or NULL once the dice fall freely. */
static struct draw *follow(u64 last, const char *place) {
    if (dice.is_following && (dice.followed == MAX_DRAWS || last >= MAX_OPTIONS))
        dice.overran = true, dice.is_following = false;
    if (!dice.is_following) return NULL;

    u64 state = state_at(place, last), visits = 0;
    for (size_t i = 0; state && i < dice.followed; i++) visits += draws[i].state == state;
    u64 taken = (dice.followed < dice.scripted ? script[dice.followed] : visits) % (last + 1);
    draws[dice.followed] = (struct draw){.taken = taken, .options = last + 1, .state = state, .place = place};
    return &draws[dice.followed++];
}

static void put_draw(const struct draw *draw) {
    put("["), put_number(draw->taken), put(","), put_number(draw->options);
    if (draw->whole) put(",["), put_number(draw->part), put(","), put_number(draw->whole), put("]");
    else put(",null");
    if (draw->state) put(",\""), put_number(draw->state), put("\"");
    put("]");
}

static void put_draws(void) {
    if (dice.is_following && dice.followed < dice.scripted) abandon("the same draws led to different ones", NULL);
    struct doubt doubt = lasting_doubt.cause ? lasting_doubt : dice.doubt;
    const char *place = dice.followed ? draws[dice.followed - 1].place : NULL;
    put("{\"followed\":[");
    for (size_t i = 0; i < dice.followed; i++) put(i ? "," : ""), put_draw(&draws[i]);
    put("],\"count\":"), put_number(dice.count);
    put(",\"overran\":"), put(dice.overran ? "true" : "false");
    put(",\"place\":\""), put_text(place ? place : ""), put("\"");
    if (doubt.cause) {
        put(",\"unfollowed\":\""), put_text(doubt.cause);
        if (doubt.place && *doubt.place) put(" ("), put_text(doubt.place), put(")");
        put("\"");
    }
    put("}");
}
