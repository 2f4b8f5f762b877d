#include <stdio.h>
#include <fcntl.h>
#include <unistd.h>

int main(void) {
    int fd = open("data.bin", O_RDWR | O_CREAT, 0644);
    printf("ftruncate %d\n", ftruncate(fd, 100));
    printf("size %ld\n", (long)lseek(fd, 0, SEEK_END));
    printf("truncate %d\n", truncate("data.bin", 10));
    printf("size %ld\n", (long)lseek(fd, 0, SEEK_END));
    return close(fd);
}
