/* Running a game from one wait for input to the next. To end it we reply from where it stands, and never return. */

/* Of a longer output only the end is kept. Even if each is escaped, a piece of so many bytes fits on a line. */
enum { KEPT_BYTES = 256 << 10, PIECE = 64 << 10 };

/* Calling itself so often would have used up a function's stack. */
enum { MAX_RECURSIONS = 1 << 18 };

OURS struct {
    volatile sig_atomic_t is_playing;
    bool has_opened;
    /* The lines of the request that are still to be typed. */
    const char *lines;
    /* A digest of all that has gone into the game, for a state that cannot be seen. */
    u64 history;
    u64 recursions;
} console;

OURS struct {
    char *bytes;
    size_t length, total, most;
    /* The start of what went to standard error last, which explains an abort. */
    char error[256];
} output;

/* The latest line, and how much of it the game has had. */
OURS struct {
    char *bytes;
    size_t length, taken;
} input;

static void take_request(void) {
    const char *request = next_request();
    console.lines = field(request, "lines");
    console.recursions = bytes_taken = 0;
    output.most = number_field(request, "max_bytes");
    start_dice(request);
    clocks.turn_start = real_time();
    console.is_playing = true;
}

static void end_opening(void) {
    if (console.has_opened) return;
    console.has_opened = true, console.is_playing = false;
    take_request();
}

static void put_output(void) {
    size_t start = output.length > KEPT_BYTES ? output.length - KEPT_BYTES : 0;
    for (size_t end; start < output.length; start = end) {
        end = output.length - start > PIECE ? start + PIECE : output.length;
        for (int i = 0; i < 3 && end < output.length && (output.bytes[end] & 0xC0) == 0x80; i++) end++;
        begin_message("printed");
        put("\""), put_escaped(output.bytes + start, end - start), put("\"");
        end_message();
    }
    output.length = output.total = 0;
}

static u64 state(void) {
    for (size_t i = 0; i < dice.followed; i++) console.history = mix(console.history, draws[i].taken);
    if (!dice.is_following && (dice.count || dice.doubt.cause)) console.history = mix(console.history, dice.generator);
    u64 seen = digest(lasting_doubt.cause != NULL);
    return seen ? seen : console.history;
}

/* Returns once a request names this moment. A `crash` is its cause. */
static void reply(const char *end, const char *crash) {
    u64 took = real_time() - clocks.turn_start;
    bool waits = !strcmp(end, "waiting");
    console.is_playing = false;
    let_time_pass();
    check_seeds();
    put_output();
    begin_message("played");
    if (crash) put("[{\"end\":{\"crashed\":\""), put_text(crash), put("\"}");
    else put("[{\"end\":\""), put(end), put("\"");
    put(",\"state\":\""), put_number(waits ? state() : 0);
    put("\",\"seconds\":"), put_number(took), put("e-9,\"rewinds\":\"anywhere\",\"draws\":"), put_draws();
    put("}]");
    end_message();
    send_all();
    moments.present++;
    take_request();
}

static _Noreturn void end_game(const char *end, const char *crash) {
    end_opening();
    memory.stack.end = NULL;
    reply(end, crash);
    leave(1); /* No request names the moment after the end. */
}

static void on_exit_of_game(void) {
    fflush(NULL);
    end_game("exited", NULL);
}

/* The signal of a time-out comes to every process that holds a moment. */
static void on_signal(int number) {
    if (number != SIGURG && !console.is_playing) leave(1);
    if (!console.is_playing) return;
    if (number == SIGURG) end_game("timed_out", NULL);
    if (number == SIGFPE) end_game("crashed", "a division by zero (SIGFPE)");
    if (number == SIGABRT) end_game("crashed", *output.error ? output.error : "it was ended by SIGABRT");
    end_game("crashed", number == SIGSEGV ? "a segmentation fault (SIGSEGV)" : "it ran what is no code of its own");
}

void ttt_recur(void) {
    if (++console.recursions > MAX_RECURSIONS) on_signal(SIGSEGV);
}

static void print(const char *text, size_t size) {
    size_t kept = size < KEPT_BYTES ? size : KEPT_BYTES;
    if (output.length + kept > 2 * KEPT_BYTES) {
        memmove(output.bytes, output.bytes + output.length - KEPT_BYTES, KEPT_BYTES);
        output.length = KEPT_BYTES;
    }
    memcpy(output.bytes + output.length, text + size - kept, kept);
    output.length += kept;
    if ((output.total += size) > output.most) end_game("flooded", NULL);
}

static ssize_t write_output(void *cookie, const char *text, size_t size) {
    (void)cookie;
    *output.error = '\0';
    print(text, size);
    return size;
}

static ssize_t write_error(void *cookie, const char *text, size_t size) {
    (void)cookie;
    size_t room = sizeof output.error - 1 - strlen(output.error);
    strncat(output.error, text, size < room ? size : room);
    print(text, size);
    return size;
}

static void await_line(void) {
    end_opening();
    while (!next_item(&console.lines)) reply("waiting", NULL);
    console.is_playing = false;
    put_output();
    begin_message("typed"), put("null"), end_message();
    /* That message starts the time of a move, so it waits for the reply only if next to no time has gone. */
    if (real_time() - clocks.turn_start > SECOND / 100) send_all();
    input.length = take_string(&console.lines, input.bytes), input.taken = 0;
    input.bytes[input.length++] = '\n';
    console.history = mix_span(console.history, (struct span){input.bytes, input.bytes + input.length});
    let_time_pass();
    console.is_playing = true;
}

/* The rest of the line, or as much as `most`. */
static u64 take_line(u64 most) {
    if (input.taken == input.length) await_line();
    size_t count = input.length - input.taken < most ? input.length - input.taken : most;
    input.taken += count, bytes_taken += count;
    return count;
}

static ssize_t read_input(void *cookie, char *buffer, size_t size) {
    (void)cookie;
    fflush(stdout);
    size_t count = aside(take_line, size);
    memcpy(buffer, input.bytes + input.taken - count, count);
    return count;
}

/* A game that takes single keys gets Enter only if it does no more than repeat them. */
static u64 take_key(u64 count) {
    size_t keys = input.length - 1;
    if (input.length > 1 && input.taken == keys) {
        bool is_echo = output.length >= keys && !memchr(output.bytes, '\n', output.length) &&
                       !memcmp(output.bytes + output.length - keys, input.bytes, keys);
        if (is_echo) output.length = 0;
        else input.taken++;
    }
    take_line(count);
    unsigned char key = input.bytes[input.taken - 1];
    return key == '\n' ? '\r' : key;
}

STAND_IN int _getch(void) { return fflush(stdout), aside(take_key, 1); }

/* Only a game whose commands are all for show gets an agent. */
STAND_IN int system(const char *command) {
    command += strspn(command, " @");
    if (!strncasecmp(command, "cl", 2)) fputs("\033[H\033[2J", stdout);
    return 0;
}

STAND_IN char *strtok(char *text, const char *separators) {
    static char *rest;
    return strtok_r(text, separators, &rest);
}

/* `std::ios_base::sync_with_stdio`. The streams of C++ must go on using ours. */
bool _ZNSt8ios_base15sync_with_stdioEb(void) { return true; }

static void open_console(void) {
    enum { BUFFER = 4096, SIGNAL_STACK = 64 << 10 };
    static const int signals[] = {SIGURG, SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGFPE, SIGABRT};
    char *room = map(BUFFER + MAX_REQUEST + SIGNAL_STACK + 2 * KEPT_BYTES, MAP_PRIVATE);
    input.bytes = room + BUFFER, output.bytes = input.bytes + MAX_REQUEST + SIGNAL_STACK;

    stdin = fopencookie(NULL, "r", (cookie_io_functions_t){.read = read_input});
    stdout = fopencookie(NULL, "w", (cookie_io_functions_t){.write = write_output});
    stderr = fopencookie(NULL, "w", (cookie_io_functions_t){.write = write_error});
    setvbuf(stdin, room, _IOLBF, BUFFER), setbuf(stdout, NULL), setbuf(stderr, NULL);

    sigaltstack(&(stack_t){.ss_sp = input.bytes + MAX_REQUEST, .ss_size = SIGNAL_STACK}, NULL);
    for (size_t i = 0; i < LENGTH(signals); i++)
        sigaction(signals[i], &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_ONSTACK | SA_RESTART}, NULL);
    atexit(on_exit_of_game);
    console.is_playing = true;
}
