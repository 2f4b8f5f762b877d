#include <stdio.h>
#include <stdlib.h>
#include <time.h>

char flip() {
    if (rand() % 2 == 0) return 'h';
    return 't';
}

int main() {
    int money = 20, current = 0, longest = 0;
    srand(time(NULL));
    while (money != 0) {
        int amount = 0;
        char mine, coin;
        printf("You have %d coins.\n", money);
        printf("Stake (0 to quit): ");
        scanf("%d", &amount);
        if (amount == 0) break;
        if (amount > 0 && amount < money) {
            printf("Heads or tails (h/t): ");
            scanf(" %c", &mine);
            coin = flip();
            printf("The coin shows %s.\n", coin == 'h' ? "heads" : "tails");
            if (mine == coin) {
                money += amount;
                current++;
                printf("You win!\n");
            } else {
                money -= amount;
                current = 0;
                printf("You lose.\n");
            }
            if (current > longest) longest = current;
        } else {
            printf("Invalid stake.\n");
        }
    }
    if (money == 0) printf("You are broke.\n");
    printf("Final coins: %d\n", money);
    printf("Longest winning streak: %d\n", longest);
    return 0;
}
