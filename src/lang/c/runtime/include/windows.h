/* The little of windows.h that first-year programs use. `dialect.h` has the functions. */

#ifndef GRADER_WINDOWS_H
#define GRADER_WINDOWS_H

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef void *HANDLE;
typedef unsigned long DWORD;
typedef unsigned short WORD;
typedef int BOOL;

#define TRUE 1
#define FALSE 0
#define MAX_PATH 260
#define CP_UTF8 65001
#define STD_OUTPUT_HANDLE ((DWORD)-11)
#define FOREGROUND_BLUE 1
#define FOREGROUND_GREEN 2
#define FOREGROUND_RED 4
#define FOREGROUND_INTENSITY 8

#endif
