#include <stdio.h>

int main() {
    int wide, tall, tally = 0;
    char s[8];
    printf("Width: ");   scanf("%d", &wide);
    printf("Height: ");  scanf("%d", &tall);
    if (!(wide >= 1 && wide <= 40) || !(tall >= 1 && tall <= 40)) {
        puts("Sizes must be from 1 to 40.");
        return 0;
    }
    printf("Character: ");  scanf("%7s", s);
    puts("");
    for (int line = 1; line <= tall; line++) {
        for (int place = 1; place <= wide; place++) {
            if (line == 1 || line == tall) {
                putchar(s[0]); tally++;
            } else if (place == 1 || place == wide) {
                putchar(s[0]); tally++;
            } else {
                printf("");
            }
        }
        puts("");
    }
    printf("Characters used: %d\n", tally);
}
