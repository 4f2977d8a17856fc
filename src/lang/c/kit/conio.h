/* Stands in for conio.h and dos.h. C needs no declarations, which could only clash with the game's own. */
#pragma once
#include "stdafx.h"

#ifdef __cplusplus
extern "C" {
int getch(void), _getch(void), getche(void), _getche(void), kbhit(void), _kbhit(void);
}
/* Templates give way to the game's own functions. */
template <class = void> void clrscr() { fputs("\033[H\033[2J", stdout); }
template <class X, class Y> void gotoxy(X x, Y y) { printf("\033[%d;%dH", (int)y, (int)x); }
template <class T> void textcolor(T) {}
template <class T> void textbackground(T) {}
template <class T> void delay(T) {}
#endif

#define cprintf printf
#define _cprintf printf
#define putch putchar
#define _putch putchar
#define randomize() srand((unsigned)time(NULL))
