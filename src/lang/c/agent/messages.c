/* The lines to and from ttt-analyze. */

enum { MAX_REQUEST = 1 << 16 };

OURS char outbox[1 << 14];
OURS size_t outbox_length;

static _Noreturn void leave(int status) {
    for (;;) syscall(SYS_exit_group, status);
}

/* `sharing` says whether a child gets a copy. */
static void *map(size_t size, int sharing) {
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, sharing | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) leave(1);
    return memory;
}

static void send_all(void) {
    for (size_t sent = 0; sent < outbox_length;) {
        long count = syscall(SYS_write, 1, outbox + sent, outbox_length - sent);
        if (count < 0 && errno != EINTR) leave(0);
        if (count > 0) sent += count;
    }
    outbox_length = 0;
}

static void put_byte(char byte) {
    if (outbox_length == sizeof outbox) send_all();
    outbox[outbox_length++] = byte;
}

static void put(const char *json) {
    while (*json) put_byte(*json++);
}

static void put_number(u64 number) {
    if (number >= 10) put_number(number / 10);
    put_byte('0' + number % 10);
}

/* The inside of a string. */
static void put_escaped(const char *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = text[i];
        bool is_plain = byte >= ' ' && byte != '"' && byte != '\\';
        if (!is_plain) put("\\u00"), put_byte('0' + byte / 16);
        put_byte(is_plain ? byte : "0123456789abcdef"[byte % 16]);
    }
}

static void put_text(const char *text) { put_escaped(text, strlen(text)); }

static void begin_message(const char *kind) { put("@ttt-analyze {\""), put(kind), put("\":"); }

static void end_message(void) { put("}\n"); }

/* Only one request is sent at a time, so nothing is read ahead. */
static void receive(char line[MAX_REQUEST]) {
    size_t length = 0;
    while (!length || line[length - 1] != '\n') {
        long count = syscall(SYS_read, 0, line + length, MAX_REQUEST - 1 - length);
        if (count > 0) length += count;
        else if (count == 0 || errno != EINTR) leave(0);
    }
    line[length] = '\0';
}

/* Where the value of `key` starts, at whatever depth, or NULL. */
static const char *field(const char *json, const char *key) {
    for (const char *at = json; (at = strchr(at, '"')); at++) {
        const char *start = ++at;
        while (*at != '"') at += *at == '\\' ? 2 : 1;
        if (at[1] == ':' && (size_t)(at - start) == strlen(key) && !memcmp(start, key, at - start)) return at + 2;
    }
    return NULL;
}

static u64 number_field(const char *json, const char *key) {
    const char *value = field(json, key);
    return value ? strtoull(value, NULL, 10) : 0;
}

/* Moves `*at` from the `[` or `,` before an item of a list to the item, if there is one. */
static bool next_item(const char **at) {
    if (**at == ']' || (*at)[1] == ']') return false;
    ++*at;
    return true;
}

/* Copies the string at `*at`, moves past it, and gives its length. Only ASCII comes escaped. */
static size_t take_string(const char **at, char *text) {
    static const char letters[] = "bfnrt", meanings[] = "\b\f\n\r\t";
    const char *from = *at + 1;
    size_t length = 0;
    for (; *from != '"'; from++) {
        char byte = *from;
        if (byte == '\\') {
            const char *letter = strchr(letters, byte = *++from);
            if (letter) byte = meanings[letter - letters];
            else if (byte == 'u') byte = strtoul((char[]){from[3], from[4], 0}, NULL, 16), from += 4;
        }
        text[length++] = byte;
    }
    *at = from + 1;
    return length;
}
