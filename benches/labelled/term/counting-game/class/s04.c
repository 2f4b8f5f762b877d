#include <stdio.h>

int main(void) {
    int last;
    int threes = 0, fives = 0, fifteens = 0;

    printf("Welcome to my counting game!\n");
    printf("How far shall we go? ");
    scanf("%d", &last);
    if (!(last > 0 && last <= 100)) {
        printf("Sorry, I only accept values from 1 to 100!\n");
        return 0;
    }
    for (int turn = 1; turn <= last; turn++) {
        switch (turn % 15) {
        case 0:
            puts("FizzBuzz");
            fifteens++;
            break;
        case 3: case 6: case 9: case 12:
            puts("Fizz");
            threes++;
            break;
        case 5: case 10:
            puts("Buzz");
            fives++;
            break;
        default:
            printf("%d\n", turn);
        }
    }
    printf("Times I said Fizz = %d\n", threes);
    printf("Times I said Buzz = %d\n", fives);
    printf("Times I said FizzBuzz = %d\n", fifteens);
    printf("Everything else = %d\n", last - threes - fives - fifteens);
    return 0;
}
