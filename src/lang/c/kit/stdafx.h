/* Stands in for Visual Studio's stdafx.h, pch.h and tchar.h, and has what its headers bring unasked. */
#pragma once
#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#ifdef __cplusplus
extern "C" {
#endif
int ttt_fflush(FILE *);
int scanf_s(const char *, ...);
#ifdef __cplusplus
}
#include <algorithm>
#include <cstdio>
#include <limits>
#include <string>
#endif

typedef char TCHAR, _TCHAR;
#define fflush(stream) ttt_fflush(stream)
#define printf_s printf
#define _tmain main
#define _T(text) text
#define TEXT(text) text
