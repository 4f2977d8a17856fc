/* What a game's rewritten source calls. A `place` is as in "game.c, line 7", and empty within a library. */
#pragma once
#ifdef __cplusplus
extern "C" {
#endif

/* Each of these three tells how the draw, or the reading of a clock, that comes next is used. */

/* In any way. This and the next give 1. */
int ttt_at(const char *place);
/* Only its remainder counts. The divisor is kept in `ttt_divisor`. */
int ttt_modulo(const char *place, long long divisor);
extern long long ttt_divisor;
/* Only a key counts, which follows from its remainder, or from all of it if `divisor` is 0. While `ttt_probing`, the
 * game hands `ttt_probed` the key of `ttt_probe()`. */
void ttt_cut(const char *place, long long divisor, int is_monotone);
int ttt_probing(void);
long long ttt_probe(void);
void ttt_probed(double key);

/* These bytes are about to be overwritten. */
void ttt_forget(const volatile void *bytes, unsigned long count);
/* A function jumps to its start in place of calling itself. */
void ttt_recur(void);

/* Until `ttt_close`, what the clocks say goes only to this. A coarse seed is the same for a second. */
enum ttt_sink { TTT_NOTHING, TTT_COARSE_SEED, TTT_FINE_SEED };
void ttt_open(const char *place, enum ttt_sink);
void ttt_close(void);
/* Takes the place of a loop that watches the clock, and gives 0. */
int ttt_pause(void);

/* For the generators of `<random>`. One that is seeded by chance draws from us; any other says that it has drawn. */
int ttt_is_chance(unsigned long long seed);
void ttt_drew_for_itself(void);
unsigned long long ttt_draw(unsigned long long last);
unsigned long long ttt_roll(unsigned long long last);
unsigned long long ttt_swap(unsigned long long last);
unsigned long long ttt_weigh(const double *weights, unsigned long count);
unsigned long long ttt_split(void);

/* The steps of a fraction, so many that the usual chances fall on one. */
enum { TTT_STEPS = 1890000000 };

/* The most options into which a draw is cut. */
enum { TTT_MAX_PIECES = 256 };

#ifdef __cplusplus
}
template <class T> T ttt_closed(T value) { return ttt_close(), value; }
#else
static __inline__ long ttt_closed(long value) { return ttt_close(), value; }
#endif
