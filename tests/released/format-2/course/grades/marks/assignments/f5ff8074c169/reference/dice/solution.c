#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void)
{
    int rounds, total = 0;

    srand(time(NULL));
    printf("Rounds: ");
    scanf("%d", &rounds);
    for (int i = 0; i < rounds; i++) {
        int first = rand() % 6 + 1;
        int second = rand() % 6 + 1;

        printf("You roll %d and %d\n", first, second);
        puts(first == second ? "A double!" : "No double.");
        total += first + second;
    }
    printf("Total: %d\n", total);
    return 0;
}
