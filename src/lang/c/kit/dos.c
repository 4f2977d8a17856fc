/* The console functions of Windows and DOS, for a game that was written there. */
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <termios.h>
#include <time.h>
#ifdef __linux__
#include <stdio_ext.h>
#define fpurge __fpurge
#endif

/* The game's own function of the same name wins. */
#define STAND_IN __attribute__((weak))

static struct termios take_single_keys(void) {
    struct termios before, raw;
    fflush(stdout);
    tcgetattr(0, &before);
    raw = before;
    raw.c_lflag &= ~ICANON;
    raw.c_iflag &= ~ICRNL;
    raw.c_cc[VMIN] = 1;
    tcsetattr(0, TCSANOW, &raw);
    return before;
}

/* As on Windows, it passes by whatever scanf has left unread. */
STAND_IN int _getch(void) {
    extern long read(int, void *, unsigned long);
    struct termios before = take_single_keys();
    unsigned char key = 0;
    long count = read(0, &key, 1);
    tcsetattr(0, TCSANOW, &before);
    return count == 1 ? key : EOF;
}

STAND_IN int _getche(void) { return putchar(_getch()); }

/* A game that asks again and again is waiting for a key. */
STAND_IN int _kbhit(void) {
    static int misses;
    struct termios before = take_single_keys();
    struct pollfd input = {0, POLLIN, 0};
    int is_hit = poll(&input, 1, misses > 200 ? -1 : 0) > 0;
    tcsetattr(0, TCSANOW, &before);
    misses = is_hit ? 0 : misses + 1;
    return is_hit;
}

STAND_IN int getch(void) { return _getch(); }
STAND_IN int getche(void) { return _getche(); }
STAND_IN int kbhit(void) { return _kbhit(); }
STAND_IN void clrscr(void) { fputs("\033[H\033[2J", stdout); }
STAND_IN void gotoxy(int x, int y) { printf("\033[%d;%dH", y, x); }
STAND_IN void textcolor(int colour) { (void)colour; }
STAND_IN void textbackground(int colour) { (void)colour; }

STAND_IN void Sleep(unsigned long milliseconds) {
    struct timespec span = {milliseconds / 1000, milliseconds % 1000 * 1000000};
    nanosleep(&span, NULL);
}

STAND_IN void delay(unsigned milliseconds) { Sleep(milliseconds); }

/* On Windows, flushing the input drops the rest of the line. */
int ttt_fflush(FILE *stream) {
    if (stream != stdin) return fflush(stream);
    fpurge(stdin);
    return 0;
}

/* Like scanf, but a size follows each place for characters. */
STAND_IN int scanf_s(const char *format, ...) {
    void *places[9] = {0};
    const char *at = format;
    int count = 0;
    va_list arguments;
    va_start(arguments, format);
    while (count < 9 && (at = strchr(at, '%')) && *++at) {
        if (*at == '%' || *at == '*') {
            at++;
            continue;
        }
        places[count++] = va_arg(arguments, void *);
        at += strspn(at, "0123456789hlLz");
        if (strchr("cs[", *at)) (void)va_arg(arguments, unsigned);
    }
    va_end(arguments);
    return scanf(format, places[0], places[1], places[2], places[3], places[4], places[5], places[6], places[7],
                 places[8]);
}
