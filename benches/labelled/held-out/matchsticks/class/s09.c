#include <stdio.h>
#include <stdlib.h>

int main() {
    int sticks = 0, move = 0;
    printf("How many sticks (5-30)? ");
    scanf("%d", &sticks);
    printf("Your move (1-3): ");
    scanf("%d", &move);
    printf("Computer takes 1.\n");
    // need a loop here
    return 0;
}
