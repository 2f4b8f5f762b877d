#include <stdio.h>
#include <string.h>
#include <fcntl.h>
#include <unistd.h>
#include <sys/mman.h>

int main(void) {
    int fd = open("map.bin", O_RDWR | O_CREAT, 0644);
    char text[7] = "";
    if (write(fd, "......", 6) != 6) return 1;
    char *p = mmap(NULL, 6, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    if (p == MAP_FAILED) return 1;
    memcpy(p, "mapped", 6);
    printf("msync %d\n", msync(p, 6, MS_SYNC));
    munmap(p, 6);
    if (pread(fd, text, 6, 0) == 6) puts(text);
    return 0;
}
