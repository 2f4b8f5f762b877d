#include <stdio.h>

int main(void)
{
    int list[20], amount, streak = 1, shown = 0;
    printf("Hello! Let me tidy up your list.\n");
    printf("Length of the list, from 1 to 20: ");
    scanf("%d", &amount);
    if (amount < 1 || amount >= 21) {
        printf("That length is not allowed, sorry.\n");
        return 0;
    }
    printf("Now type your values: ");
    for (int k = 0; k < amount; k++) {
        int fresh, at = k;
        scanf("%d", &fresh);
        while (at && list[at - 1] > fresh) {
            list[at] = list[at - 1];
            at--;
        }
        list[at] = fresh;
    }
    printf("From smallest to largest:");
    for (int k = 0; k < amount; k++)
        printf(" %d", list[k]);
    double sum = list[amount / 2] + list[(amount - 1) / 2];
    printf("\nThe middle value is %.1f\n", sum / 2);
    printf("Typed more than once:");
    for (int k = 1; k < amount; k++) {
        streak = list[k] == list[k - 1] ? streak + 1 : 1;
        if (streak == 2) {
            printf(" %d", list[k]);
            shown = 1;
        }
    }
    printf("%s\n", shown ? "" : " nothing");
    return 0;
}
