/* The game's state: its variables, its heap, its stack, its registers and the input that it has left unread.
 *
 * Dead bytes count too, which can only keep apart two states that are the same. The C library's own variables do not:
 * of the functions that a game may call, we stand in for those that remember. */

/* A game with more has no state that we can see. */
enum { MAX_STATE_BYTES = 4 << 20 };

extern char __start_ttt_ours[], __stop_ttt_ours[];

/* A game that writes past the end of its last array hits this, and not what is ours. */
static char moat[1024] __attribute__((used)) = {1};

struct span {
    const char *start, *end;
};

OURS struct {
    struct span variables[32];
    size_t count;
    bool is_incomplete;
    const char *heap_start;
    /* From `main` down to the latest call of `aside`. */
    struct span stack;
} memory;

static u64 mix(u64 hash, u64 word) {
    hash += word * 0xC2B2AE3D27D4EB4F;
    return (hash << 31 | hash >> 33) * 0x9E3779B185EBCA87;
}

static u64 mix_span(u64 hash, struct span span) {
    typedef u64 __attribute__((may_alias, aligned(1))) word;
    u64 a = hash, b = ~hash, c = 1, d = 2;
    const char *at = span.start;
    for (; span.end - at >= 32; at += 32) {
        const word *words = (const word *)at;
        a = mix(a, words[0]), b = mix(b, words[1]), c = mix(c, words[2]), d = mix(d, words[3]);
    }
    hash = mix(mix(mix(mix(span.end - span.start, a), b), c), d);
    while (at < span.end) hash = mix(hash, *at++);
    return hash;
}

static void add_variables(const char *start, const char *end) {
    if (start <= __start_ttt_ours && __stop_ttt_ours <= end) {
        add_variables(start, __start_ttt_ours);
        add_variables(__stop_ttt_ours, end);
    } else if (memory.count == LENGTH(memory.variables)) {
        memory.is_incomplete = true;
    } else if (start < end) {
        memory.variables[memory.count++] = (struct span){start, end};
    }
}

static int add_object(struct dl_phdr_info *object, size_t size, void *unused) {
    (void)size, (void)unused;
    const char *constants_end = NULL;
    if (strstr(object->dlpi_name, "/libc.so") || object->dlpi_addr == getauxval(AT_BASE)) return 0;
    for (int i = object->dlpi_phnum; i--;) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        const char *start = (const char *)(object->dlpi_addr + segment->p_vaddr), *end = start + segment->p_memsz;
        const char *own = object->dlpi_tls_data;
        if (segment->p_type == PT_GNU_RELRO) constants_end = end;
        if (segment->p_type == PT_TLS && own) add_variables(own, own + segment->p_memsz);
        if (segment->p_type == PT_LOAD && segment->p_flags & PF_W)
            add_variables(constants_end > start ? constants_end : start, end);
    }
    return 0;
}

/* What is on the heap by now is left out: our streams, which hold a random key. The rest is kept in one piece. */
static void find_memory(void) {
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TOP_PAD, 0);
    memory.heap_start = malloc(1);
    dl_iterate_phdr(add_object, NULL);
}

/* Within `aside`. It is 0 where the state cannot be seen. */
static u64 digest(u64 hash) {
    struct span heap = {memory.heap_start, sbrk(0)};
    size_t size = (heap.end - heap.start) + (memory.stack.end - memory.stack.start);
    for (size_t i = 0; i < memory.count; i++) size += memory.variables[i].end - memory.variables[i].start;
    if (!memory.stack.end || memory.is_incomplete || size > MAX_STATE_BYTES) return 0;
    for (size_t i = 0; i < memory.count; i++) hash = mix_span(hash, memory.variables[i]);
    hash = mix_span(hash, (struct span){stdin->_IO_read_ptr, stdin->_IO_read_end});
    return mix_span(mix_span(hash, heap), memory.stack) | 1;
}

/* What we leave on the stack would turn up in the gaps of the game's next frames. */
static __attribute__((noinline)) void wipe_stack(size_t size) { explicit_bzero(__builtin_alloca(size), size); }

static __attribute__((noinline)) u64 below_the_game(u64 (*work)(u64), u64 argument) {
    memory.stack.start = __builtin_frame_address(0);
    return work(argument);
}

/* Does `work` with the game's registers on its stack, and leaves no trace there or in `errno`. */
static __attribute__((noinline)) u64 aside(u64 (*work)(u64), u64 argument) {
    volatile int error = errno;
    __builtin_unwind_init();
    u64 result = below_the_game(work, argument);
    wipe_stack(2048);
    errno = error;
    return result;
}
