#include <stdio.h>
#include <unistd.h>
#include <sys/wait.h>

int main(void) {
    int status;
    pid_t p = fork();
    if (p < 0) return 1;
    if (p == 0) { execlp("echo", "echo", "from echo", (char *)NULL); _exit(127); }
    wait(&status);
    printf("status %d\n", WEXITSTATUS(status));
    return 0;
}
