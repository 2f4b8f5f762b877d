#include <stdio.h>
#include <unistd.h>
#include <sys/wait.h>

int main(void) {
    int fd[2], a, b, sum;
    if (scanf("%d %d", &a, &b) != 2 || pipe(fd)) return 1;
    pid_t p = fork();
    if (p < 0) return 1;
    if (p == 0) { sum = a + b; _exit(write(fd[1], &sum, sizeof sum) < 0); }
    close(fd[1]);
    if (read(fd[0], &sum, sizeof sum) == sizeof sum) printf("%d\n", sum);
    wait(NULL);
    return 0;
}
