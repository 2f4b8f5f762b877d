#include <stdio.h>
#include <string.h>
#define LIMIT 5

struct Entry { char name[32]; int count; };

int search(struct Entry e[], int n, char key[]) {
    while (--n >= 0)
        if (strcmp(e[n].name, key) == 0) break;
    return n;
}

int main(void) {
    struct Entry inv[LIMIT];
    char input[32], key[32];
    int n = 0, running = 1, value, idx;
    puts("Commands: add, take, list, quit");
    while (running) {
        printf("> ");
        if (scanf("%31s", input) != 1 || strcmp(input, "quit") == 0) {
            running = 0;
        } else if (strcmp(input, "add") == 0) {
            scanf("%31s %d", key, &value);
            idx = search(inv, n, key);
            if (idx >= 0) {
                inv[idx].count = value;
                printf("%s: %d in stock\n", key, inv[idx].count);
            } else if (n < LIMIT) {
                strcpy(inv[n].name, key);
                inv[n++].count = value;
                printf("%s: %d in stock\n", key, value);
            } else puts("Stock is full.");
        } else if (strcmp(input, "take") == 0) {
            scanf("%31s %d", key, &value);
            idx = search(inv, n, key);
            if (idx < 0) puts("No such item.");
            else if (value <= inv[idx].count) {
                inv[idx].count -= value;
                printf("%s: %d in stock\n", key, inv[idx].count);
            } else puts("Not enough in stock.");
        } else if (strcmp(input, "list") == 0) {
            value = 0;
            for (idx = 0; idx < n; idx++) {
                printf("%-10s %4d\n", inv[idx].name, inv[idx].count);
                value += inv[idx].count;
            }
            printf("Total units: %d\n", value);
        } else puts("Unknown command.");
    }
    puts("Goodbye.");
    return 0;
}
