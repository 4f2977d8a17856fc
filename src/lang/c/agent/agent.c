/* The agent of a C or C++ console game, which is linked into it. Its parts are compiled as one, in this order.
 *
 * A game may have a `read`, a `wait` or a `fork` of its own, so the parts ask the kernel directly. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <malloc.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "include/ttt_hooks.h"

#ifndef __GLIBC__
#error "the agent needs the GNU C library"
#endif

typedef uint64_t u64;

/* A variable that is no part of the game's state. All others are. */
#define OURS static __attribute__((section("ttt_ours")))

/* The game's own function of the same name wins. */
#define STAND_IN __attribute__((weak))

#define LENGTH(array) (sizeof(array) / sizeof *(array))

/* Up to its first chance or input every run is the same, so that is where each one starts. */
static void end_opening(void);

#include "messages.c"
#include "moments.c"
#include "memory.c"
#include "dice.c"
#include "cuts.c"
#include "chance.c"
#include "files.c"
#include "console.c"
#include "start.c"
