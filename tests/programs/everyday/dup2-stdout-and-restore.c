#include <stdio.h>
#include <fcntl.h>
#include <unistd.h>

int main(void) {
    int saved = dup(1), fd = open("log.txt", O_RDWR | O_CREAT | O_TRUNC, 0644);
    char text[40] = "";
    dup2(fd, 1);
    printf("hidden");
    fflush(stdout);
    dup2(saved, 1);
    if (pread(fd, text, 39, 0) < 0) return 1;
    printf("the log holds [%s]\n", text);
    return 0;
}
