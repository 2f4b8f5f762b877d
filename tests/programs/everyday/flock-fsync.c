#include <stdio.h>
#include <fcntl.h>
#include <unistd.h>
#include <sys/file.h>

int main(void) {
    int a = open("lock", O_RDWR | O_CREAT, 0644), b = open("lock", O_RDWR);
    printf("first %d\n", flock(a, LOCK_EX));
    printf("second %d\n", flock(b, LOCK_EX | LOCK_NB));
    printf("fsync %d\n", fsync(a));
    flock(a, LOCK_UN);
    printf("again %d\n", flock(b, LOCK_EX | LOCK_NB));
    return 0;
}
