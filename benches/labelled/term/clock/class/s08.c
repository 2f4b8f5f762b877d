#include <stdio.h>

int valid(int hh, int mm) {
    return hh >= 0 && hh <= 23 && mm >= 0 && mm <= 59;
}

int to_twelve(int hh) {
    if (hh == 0 || hh == 12) return 12;
    return hh % 12;
}

int main(void) {
    int hh, mm, more;
    printf("Start time (hh:mm): ");
    scanf("%d:%d", &hh, &mm);
    if (!valid(hh, mm)) { puts("Invalid time."); return 0; }
    printf("Minutes to add: ");
    scanf("%d", &more);
    if (more < 0) { puts("Minutes cannot be negative."); return 0; }

    mm += more;
    hh += mm / 60;
    mm %= 60;
    hh %= 24;
    const char *suffix = (hh < 12) ? "AM" : "PM";
    printf("24-hour time: %02d:%02d\n", hh, mm);
    printf("12-hour time: %d:%d %s\n", to_twelve(hh), mm, suffix);
    return 0;
}
