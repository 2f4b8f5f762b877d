#include <stdio.h>

void show(long t)
{
    long h = t / 60 % 24;
    long face = h;
    if (face > 12) face -= 12;
    if (face == 0) face = 12;
    printf("On a 24-hour clock it will be %02ld:%02ld\n", h, t % 60);
    printf("On a 12-hour clock it will be %ld:%02ld %s\n", face, t % 60, h / 12 ? "PM" : "AM");
}

int main(void)
{
    long a, b, wait;
    printf("Hello and welcome to the time calculator\n\n");
    printf("What time is it now? ");
    scanf("%ld:%ld", &a, &b);
    if (a < 0 || b < 0 || a > 23 || b > 59)
    {
        printf("That is not something a clock can show\n");
        return 0;
    }
    printf("How long will you wait, in minutes? ");
    scanf("%ld", &wait);
    if (wait < 0)
        printf("Sorry, we can't go backwards\n");
    else
        show(60 * a + b + wait);
    return 0;
}
