#include <stdio.h>
#include <termios.h>

int main(void) {
    struct termios old, raw;
    if (tcgetattr(0, &old)) return 1;
    raw = old;
    raw.c_lflag &= ~(ICANON | ECHO);
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    if (tcsetattr(0, TCSANOW, &raw)) return 1;
    int c = getchar();
    tcsetattr(0, TCSANOW, &old);
    printf("key %c\n", c);
    return 0;
}
