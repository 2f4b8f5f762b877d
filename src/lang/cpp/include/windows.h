// The little of windows.h that first-year programs use. C's runtime has the functions.

#pragma once
#pragma GCC system_header

#include_next <windows.h>

extern "C" {
void Sleep(unsigned long);
int Beep(unsigned long, unsigned long);
void *GetStdHandle(unsigned long);
int SetConsoleTextAttribute(void *, unsigned short);
int SetConsoleOutputCP(unsigned);
int SetConsoleCP(unsigned);
}
