#include <stdio.h>
#include <errno.h>
#include <string.h>

int main(void) {
    if (!fopen("missing.txt", "r")) {
        int e = errno;
        perror("missing.txt");
        printf("ENOENT %d: %s\n", e == ENOENT, strerror(e));
    }
    return 0;
}
