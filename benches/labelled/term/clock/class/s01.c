#include <stdio.h>
#include <string.h>

int main(void) {
    int startH, startM, duration;
    char half[3] = "AM";
    printf("Start time (hh:mm): ");
    scanf("%d:%d", &startH, &startM);
    if (startH < 0 || startH > 23 || startM < 0 || startM > 59) {
        printf("Invalid time.\n");
        return 0;
    }
    printf("Minutes to add: ");
    scanf("%d", &duration);
    if (duration < 0) {
        printf("Minutes cannot be negative.\n");
        return 0;
    }
    int endM = (startM + duration) % 60;
    int carry = (startM + duration) / 60;
    int endH = (startH + carry) % 24;
    printf("24-hour time: %02d:%02d\n", endH, endM);
    if (endH > 12) {
        strcpy(half, "PM");
    }
    endH %= 12;
    if (endH == 0) {
        endH = 12;
    }
    printf("12-hour time: %d:%02d %s\n", endH, endM, half);
    return 0;
}
