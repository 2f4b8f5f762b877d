#include <stdio.h>

bool is_read(int *a, int *b) { return scanf("%d %d", a, b) == 2; }

int main(void) {
    int a, b;
    while (true) {
        if (is_read(&a, &b) != false) break;
    }
    printf("%d\n", a + b);
    return 0;
}
