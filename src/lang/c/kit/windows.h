/* Stands in for the parts of windows.h that pause, colour and move the cursor. */
#pragma once
#include "stdafx.h"

typedef void *HANDLE, *HWND;
typedef int BOOL;
typedef short SHORT;
typedef unsigned short WORD;
typedef unsigned UINT, DWORD;
typedef struct { SHORT X, Y; } COORD;
typedef struct { SHORT Left, Top, Right, Bottom; } SMALL_RECT;
typedef struct { DWORD dwSize; BOOL bVisible; } CONSOLE_CURSOR_INFO;
typedef struct {
    COORD dwSize, dwCursorPosition;
    WORD wAttributes;
    SMALL_RECT srWindow;
} CONSOLE_SCREEN_BUFFER_INFO;

#define TRUE 1
#define FALSE 0
#define CP_UTF8 65001
#define INVALID_HANDLE_VALUE ((HANDLE)-1)
#define STD_INPUT_HANDLE (-10)
#define STD_OUTPUT_HANDLE (-11)
#define ENABLE_VIRTUAL_TERMINAL_PROCESSING 4
enum { FOREGROUND_BLUE = 1, FOREGROUND_GREEN = 2, FOREGROUND_RED = 4, FOREGROUND_INTENSITY = 8 };
enum { BACKGROUND_BLUE = 16, BACKGROUND_GREEN = 32, BACKGROUND_RED = 64, BACKGROUND_INTENSITY = 128 };

#ifdef __cplusplus
extern "C"
#endif
void Sleep(unsigned long milliseconds);

static inline BOOL ttt_done(void) { return TRUE; }
static inline HANDLE GetStdHandle(int which) { return (HANDLE)(long)which; }
static inline DWORD GetTickCount(void) { return (DWORD)time(NULL) * 1000 + (DWORD)(clock() / (CLOCKS_PER_SEC / 1000)); }
static inline BOOL SetConsoleCursorPosition(HANDLE console, COORD place) {
    return printf("\033[%d;%dH", place.Y + 1, place.X + 1) > 0;
}
static inline BOOL GetConsoleScreenBufferInfo(HANDLE console, CONSOLE_SCREEN_BUFFER_INFO *about) {
    CONSOLE_SCREEN_BUFFER_INFO usual = {{80, 25}, {0, 0}, 7, {0, 0, 79, 24}};
    *about = usual;
    return TRUE;
}

#define FillConsoleOutputCharacter(...) (fputs("\033[H\033[2J", stdout) >= 0)
#define FillConsoleOutputAttribute(...) ttt_done()
#define SetConsoleTextAttribute(...) ttt_done()
#define SetConsoleCursorInfo(...) ttt_done()
#define GetConsoleCursorInfo(...) ttt_done()
#define SetConsoleOutputCP(...) ttt_done()
#define SetConsoleCP(...) ttt_done()
#define SetConsoleTitle(...) ttt_done()
#define SetConsoleTitleA(...) ttt_done()
#define SetConsoleMode(...) ttt_done()
#define GetConsoleMode(...) ttt_done()
#define Beep(...) ttt_done()
#define MessageBeep(...) ttt_done()
