#include <stdio.h>
#include <termios.h>

int main(void) {
    struct termios old, quiet;
    char secret[40];
    if (tcgetattr(0, &old)) return 1;
    quiet = old;
    quiet.c_lflag &= ~ECHO;
    printf("echo off %d\n", tcsetattr(0, TCSANOW, &quiet));
    if (fgets(secret, sizeof secret, stdin)) printf("got %s", secret);
    printf("restored %d\n", tcsetattr(0, TCSANOW, &old));
    return 0;
}
