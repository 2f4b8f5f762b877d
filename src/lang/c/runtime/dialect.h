/*
 * Names that Windows compilers know, one to a line. A program gets a line only if it uses that name and does
 * not declare it itself. Nothing is included here, so that a missing #include still draws its warning.
 */
char *strlwr(char *);
char *_strlwr(char *);
char *strupr(char *);
char *_strupr(char *);
int _strlwr_s(char *, __SIZE_TYPE__);
char *_strdup(const char *);
char *strrev(char *);
char *_strrev(char *);
char *itoa(int, char *, int);
char *_itoa(int, char *, int);
int stricmp(const char *, const char *);
int _stricmp(const char *, const char *);
int strcmpi(const char *, const char *);
int _strcmpi(const char *, const char *);
int strnicmp(const char *, const char *, __SIZE_TYPE__);
int _strnicmp(const char *, const char *, __SIZE_TYPE__);
int scanf_s(const char *, ...);
int fscanf_s(void *, const char *, ...);
int sscanf_s(const char *, const char *, ...);
int printf_s(const char *, ...);
int fprintf_s(void *, const char *, ...);
int sprintf_s(char *, __SIZE_TYPE__, const char *, ...);
int fopen_s(void *, const char *, const char *);
char *gets_s(char *, __SIZE_TYPE__);
int strcpy_s(char *, __SIZE_TYPE__, const char *);
int strncpy_s(char *, __SIZE_TYPE__, const char *, __SIZE_TYPE__);
int strcat_s(char *, __SIZE_TYPE__, const char *);
char *strtok_s(char *, const char *, char **);
int rand_s(unsigned *);
int getch(void);
int _getch(void);
int getche(void);
int _getche(void);
int kbhit(void);
int _kbhit(void);
void clrscr(void);
void Sleep(unsigned long);
int Beep(unsigned long, unsigned long);
void *GetStdHandle(unsigned long);
int SetConsoleTextAttribute(void *, unsigned short);
int SetConsoleOutputCP(unsigned);
int SetConsoleCP(unsigned);
int SetConsoleTitle(const char *);
int system(const char *);
typedef int errno_t;
#define _countof(array) (sizeof(array) / sizeof((array)[0]))
#define min(one, other) ((one) < (other) ? (one) : (other))
#define max(one, other) ((one) > (other) ? (one) : (other))
#define __int64 long long
#define _TRUNCATE ((__SIZE_TYPE__)-1)
