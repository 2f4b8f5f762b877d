#include <stdio.h>
struct trip { double km; int hour; int bags; };

int main() {
    struct trip t;
    printf("Distance in km: ");
    scanf("%lf", &t.km);
    printf("Hour of pickup (0-23): ");
    scanf("%d", &t.hour);
    printf("Number of bags: ");
    scanf("%d", &t.bags);
    if (t.bags < 0 || t.km <= 0 || t.hour >= 24 || t.hour < 0) {
        printf("Invalid trip.\n");
        return 0;
    }
    double base = 3.5;
    if (t.km > 10) base += 14.4 + (t.km - 10) * 1.2;
    else if (t.km > 2) base += (t.km - 2) * 1.8;
    double rate = 0;
    if (t.hour >= 22) rate = 0.25;
    if (t.hour <= 5) rate = 0.25;
    // first one is free
    double lug = (t.bags - 1) * 0.75;
    printf("\n--- RECEIPT ---\n");
    printf("Distance fare:   %7.2f\n", base);
    printf("Night surcharge: %7.2f\n", base * rate);
    printf("Luggage:         %7.2f\n", lug);
    printf("Total:           %7.2f\n", base + base * rate + lug);
}
