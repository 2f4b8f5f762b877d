#include <stdio.h>

int main(void) {
    double debt, yearly, instalment, charges = 0.0;
    int count = 0;
    printf("Welcome to my loan planner!\n");
    printf("How much are you borrowing? ");
    scanf("%lf", &debt);
    printf("What is the yearly percentage? ");
    scanf("%lf", &yearly);
    printf("How much can you pay each month? ");
    scanf("%lf", &instalment);
    double monthly = yearly / 1200;
    if (debt <= 0 || monthly < 0 || instalment <= 0) {
        printf("Sorry, those numbers make no sense.\n");
        return 0;
    }
    if (debt * monthly >= instalment) {
        printf("You would never pay it off like that.\n");
        return 0;
    }
    printf("\n  No.   Charged      Paid     Owing\n");
    do {
        double c = debt * monthly;
        double now = instalment;
        if (debt + c < now)
            now = debt + c;
        debt = debt + c - now;
        charges += c;
        count++;
        printf("%5d%10.2f%10.2f%10.2f\n", count, c, now, debt);
    } while (debt > 0);
    printf("You are debt free after %d months\n", count);
    printf("Borrowing cost you %.2f\n", charges);
    return 0;
}
