#include <stdio.h>
int main() {
    int h, m, a;
    printf("Start time (hh:mm): ");
    scanf("%d:%d", &h, &m);
    printf("Minutes to add: ");
    scanf("%d", &a);
    printf("24-hour time: %d:%d\n", h, m + a);
    //TODO am pm
    return 0;
}
