/* Going back to an earlier moment of a game.
 *
 * The processes form a chain. Each holds a moment and waits for its child; the last one plays. When it is asked for a
 * moment that it has left behind, it exits, and its parent looks at the same request. */

OURS struct {
    /* The shared page on which the latest request stands. */
    struct {
        bool is_open;
        char line[MAX_REQUEST];
    } *request;
    u64 present;
    /* Each moment that is kept holds a process, so those after this many are not. */
    u64 kept;
} moments;

/* If the child ends and leaves no request open, this process ends the same way. */
static void await(long child) {
    int status = 0;
    while (syscall(SYS_wait4, child, &status, 0, NULL) < 0)
        if (errno != EINTR) leave(1);
    if (moments.request->is_open) return;
    if (WIFSIGNALED(status)) syscall(SYS_kill, syscall(SYS_getpid), SIGKILL);
    leave(WEXITSTATUS(status));
}

/* Returns in a process that is in the moment that the request names. */
static const char *next_request(void) {
    receive(moments.request->line);
    moments.request->is_open = true;
    for (;;) {
        if (number_field(moments.request->line, "from") < moments.present) leave(0);
        if (moments.present > moments.kept) break;
        long child = syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0);
        if (child == 0) break;
        if (child > 0) await(child);
        else syscall(SYS_nanosleep, &(struct timespec){0, 10000000}, NULL); /* The system is short of processes. */
    }
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    moments.request->is_open = false;
    return moments.request->line;
}
