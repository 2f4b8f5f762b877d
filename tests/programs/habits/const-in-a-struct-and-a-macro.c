#include <stdio.h>

const int HALF = 1, LENGTH = 2 * HALF;
#define ROOM (LENGTH + 1)
struct pair { int both[LENGTH]; char spare[ROOM]; };

int sum(int LENGTH, int v[LENGTH]) { return v[0] + v[LENGTH - 1]; }

int main(void) {
    static struct pair all[LENGTH];
    scanf("%d %d", &all[1].both[0], &all[1].both[1]);
    printf("%d\n", sum(2, all[1].both) + (int)sizeof all[0].spare - 3);
    return 0;
}
