#include <stdio.h>
#include <sys/uio.h>

int main(void) {
    char a[2], b[2];
    struct iovec in[] = {{a, 2}, {b, 2}};
    struct iovec out[] = {{a, 2}, {"and ", 4}, {b, 2}};
    if (readv(0, in, 2) != 4) return 1;
    printf("wrote %ld\n", (long)writev(1, out, 3));
    return 0;
}
