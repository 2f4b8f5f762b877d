#include <stdio.h>

struct clock { int h, m; };

void tick(struct clock *c) {
    if (++c->m == 60) {
        c->m = 0;
        if (++c->h == 24) c->h = 0;
    }
}

int main(void) {
    struct clock c = {-1, -1};
    int steps;
    printf("Start time (hh:mm): ");
    scanf("%d:%d", &c.h, &c.m);
    if (!(c.h >= 0 && c.h < 24 && c.m >= 0 && c.m < 60)) {
        puts("Invalid time.");
        return 0;
    }
    printf("Minutes to add: ");
    scanf("%d", &steps);
    if (steps < 0) {
        puts("Minutes cannot be negative.");
        return 0;
    }
    while (steps--) tick(&c);
    printf("24-hour time: %02d:%02d\n", c.h, c.m);
    printf("12-hour time: %d:%02d %cM\n", (c.h + 11) % 12 + 1, c.m, c.h >= 12 ? 'P' : 'A');
    return 0;
}
