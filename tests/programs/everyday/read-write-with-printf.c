#include <stdio.h>
#include <unistd.h>

int main(void) {
    char c;
    int n = 0;
    printf("copy:\n");
    fflush(stdout);
    while (read(fileno(stdin), &c, 1) == 1)
        n += write(fileno(stdout), &c, 1);
    printf("%d bytes\n", n);
    return 0;
}
