#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <sys/wait.h>

int main(void) {
    int status;
    pid_t p = fork();
    if (p < 0) return 1;
    if (p == 0) { puts("child"); exit(7); }
    waitpid(p, &status, 0);
    printf("child gave %d\n", WEXITSTATUS(status));
    return 0;
}
