#include <stdio.h>

int main(void) {
    char line[40];
    FILE *p = popen("echo from the shell", "r");
    if (!p) return 1;
    while (fgets(line, sizeof line, p)) printf("got %s", line);
    printf("pclose %d\n", pclose(p));
    return 0;
}
