#include <stdio.h>
#include <stdlib.h>

int main(void) {
    puts("before");
    fflush(stdout);
    int status = system("echo middle");
    printf("after %d\n", status);
    return 0;
}
