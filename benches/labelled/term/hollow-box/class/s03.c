#include <stdio.h>
#include <string.h>

int ask(const char *label) {
    int v = 0;
    printf("%s: ", label);
    scanf("%d", &v);
    return v;
}

int main(void) {
    int w = ask("Width");
    int h = ask("Height");
    if (w > 0 && h > 0 && w <= 40 && h <= 40) {
        char c, solid[41] = {0}, gap[41] = {0};
        printf("Character: ");
        scanf(" %c", &c);
        memset(solid, c, w);
        memset(gap, ' ', w);
        gap[0] = gap[w - 1] = c;
        printf("\n%s\n", solid);
        for (int k = 2; k <= h; k++) puts(k == h ? solid : gap);
        int hole = (w > 2 && h > 2) ? (w - 2) * (h - 2) : 0;
        printf("Characters used: %d\n", w * h - hole);
    } else {
        puts("Sizes must be from 1 to 40.");
    }
    return 0;
}
