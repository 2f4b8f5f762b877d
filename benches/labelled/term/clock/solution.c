#include <stdio.h>

#define DAY (24 * 60)

int main(void)
{
    int hour, minute, add;

    printf("Start time (hh:mm): ");
    if (scanf("%d:%d", &hour, &minute) != 2 || hour < 0 || hour > 23 || minute < 0 || minute > 59) {
        printf("Invalid time.\n");
        return 0;
    }
    printf("Minutes to add: ");
    if (scanf("%d", &add) != 1 || add < 0) {
        printf("Minutes cannot be negative.\n");
        return 0;
    }

    int total = (hour * 60 + minute + add) % DAY;
    hour = total / 60;
    minute = total % 60;

    int hour12 = hour % 12;
    if (hour12 == 0)
        hour12 = 12;

    printf("24-hour time: %02d:%02d\n", hour, minute);
    printf("12-hour time: %d:%02d %s\n", hour12, minute, hour < 12 ? "AM" : "PM");
    return 0;
}
