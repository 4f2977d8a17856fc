/* Taking over, before the game or any library has run.
 *
 * The program starts itself once more, at addresses that are the same each time, so that two runs in one state have
 * one digest. Edition 1 is its twin instead: a build that lies elsewhere, and whose unset memory holds other bytes. */

/* Its numbers have one width, since the environment lies on the stack. */
#define ORDERS "TTT_ORDERS={\"max_bytes\":%020llu,\"kept_moments\":%020llu}"

/* A multiple of 16 that moves an address to another remainder by any small odd number. */
enum { TWIN_OFFSET = 16 * 1009 };

static _Noreturn void start_again(const char *program, const char *orders, char **environment) {
    char *variables[256], own[128], path[4096], shift[TWIN_OFFSET] = "TTT_SHIFT=";
    bool is_twin = number_field(orders, "seed") == 1;
    size_t count = 0;
    snprintf(own, sizeof own, ORDERS, (unsigned long long)number_field(orders, "max_bytes"),
             (unsigned long long)number_field(orders, "kept_moments"));
    snprintf(path, sizeof path, "%s%s", program, is_twin ? "-twin" : "");
    if (is_twin) memset(strchr(shift, '\0'), '-', sizeof shift - sizeof "TTT_SHIFT=");

    variables[count++] = own;
    variables[count++] = shift;
    variables[count++] = "LD_BIND_NOW=1";
    /* The cache would mark free blocks with a random key. */
    variables[count++] = is_twin ? "GLIBC_TUNABLES=glibc.malloc.tcache_count=0:glibc.malloc.perturb=1"
                                 : "GLIBC_TUNABLES=glibc.malloc.tcache_count=0";
    while (*environment && count + 1 < LENGTH(variables)) variables[count++] = *environment++;
    variables[count] = NULL;
    personality(ADDR_NO_RANDOMIZE);
    syscall(SYS_execve, path, (char *[]){path, NULL}, variables);
    leave(1);
}

static void start(int count, char **arguments, char **environment) {
    if (count > 1) start_again(arguments[0], arguments[count - 1], environment);
    output.most = number_field(environment[0], "max_bytes");
    moments.kept = number_field(environment[0], "kept_moments");
    moments.request = map(sizeof *moments.request, MAP_SHARED);
    sbrk(strlen(environment[1]) / 16 * 16);
    open_console();
    find_memory();
}

static __attribute__((section(".preinit_array"), used)) void (*starter)(int, char **, char **) = start;

int __real_main(int, char **, char **);

/* The linker puts this in place of `main`. It never returns, so it may fix the random word that guards the stack. */
int __wrap_main(int count, char **arguments, char **environment) {
    if (memory.stack.end) return __real_main(count, arguments, environment); /* The game calls it again. */
#ifdef __x86_64__
    __asm__ volatile("movq $0x7EA5A500, %%fs:0x28" ::: "memory");
#endif
    wipe_stack(64 << 10);
    memory.stack.end = __builtin_frame_address(0);
    exit(__real_main(count, arguments, environment));
}
