#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <sys/wait.h>

int main(void) {
    int a, b;
    pid_t p = fork();
    if (p < 0) return 1;
    if (p == 0) {
        if (scanf("%d %d", &a, &b) == 2) printf("child read %d\n", a + b);
        exit(0);
    }
    wait(NULL);
    puts("parent done");
    return 0;
}
