#include <stdio.h>
#include <fcntl.h>
#include <unistd.h>

int main(void) {
    FILE *f = fopen("in.txt", "w");
    int a, b;
    fputs("10 20\n", f);
    fclose(f);
    dup2(open("in.txt", O_RDONLY), 0);
    if (scanf("%d %d", &a, &b) != 2) return 1;
    printf("%d\n", a + b);
    return 0;
}
