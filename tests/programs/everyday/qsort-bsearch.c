#include <stdio.h>
#include <stdlib.h>

static int compare(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }
int main(void) {
    int v[1000], key = 42;
    for (int i = 0; i < 1000; i++) v[i] = i * 37 % 1000;
    qsort(v, 1000, sizeof *v, compare);
    int *p = bsearch(&key, v, 1000, sizeof *v, compare);
    printf("%d..%d, found at %td\n", v[0], v[999], p - v);
    return 0;
}
