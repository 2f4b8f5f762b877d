#include <stdio.h>
#include <string.h>

typedef struct { char title[50]; int amount; } Product;

int main(void) {
    Product store[5];
    int filled = 0;
    char action[50];
    printf("Welcome to the warehouse!\n");
    printf("You can type add, take, list or quit.\n");
    do {
        printf("What next? ");
        if (scanf("%49s", action) != 1) break;
        int adding = strcmp(action, "add") == 0;
        if (adding || strcmp(action, "take") == 0) {
            Product want, *hit = NULL;
            scanf("%49s %d", want.title, &want.amount);
            for (int j = 0; j < filled; j++)
                if (strcmp(store[j].title, want.title) == 0) hit = &store[j];
            if (hit == NULL && !adding) {
                printf("We do not carry that product.\n");
            } else if (hit == NULL && filled == 5) {
                printf("There is no shelf space left.\n");
            } else if (hit == NULL) {
                store[filled++] = want;
                printf("%s is now at %d\n", want.title, want.amount);
            } else if (!adding && hit->amount < want.amount) {
                printf("Sorry, we have too few of those.\n");
            } else {
                hit->amount += adding ? want.amount : -want.amount;
                printf("%s is now at %d\n", hit->title, hit->amount);
            }
        } else if (strcmp(action, "list") == 0) {
            int all = 0;
            for (int j = 0; j < filled; j++) {
                printf("%-10s %4d\n", store[j].title, store[j].amount);
                all += store[j].amount;
            }
            printf("Altogether we hold %d\n", all);
        } else if (strcmp(action, "quit") != 0) {
            printf("I did not understand that.\n");
        }
    } while (strcmp(action, "quit") != 0);
    printf("See you next time!\n");
    return 0;
}
