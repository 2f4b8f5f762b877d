#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int main(void) {
    char name[] = "scratchXXXXXX", text[8] = "";
    int fd = mkstemp(name);
    if (fd < 0 || write(fd, "scratch", 7) != 7) return 1;
    printf("unlink %d\n", unlink(name));
    lseek(fd, 0, SEEK_SET);
    if (read(fd, text, 7) != 7) return 1;
    puts(text);
    return 0;
}
