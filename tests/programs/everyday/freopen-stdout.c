#include <stdio.h>
#include <unistd.h>
#include <sys/stat.h>

int main(void) {
    int screen = dup(1);
    struct stat st;
    puts("before");
    fflush(stdout);
    if (!freopen("output.txt", "w", stdout)) return 1;
    puts("in the file");
    fclose(stdout);
    stat("output.txt", &st);
    dprintf(screen, "file has %ld bytes\n", (long)st.st_size);
    return 0;
}
