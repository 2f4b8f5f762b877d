/* A small inventory: add NAME N, take NAME N, list, quit. At most five items. */
#include <stdio.h>
#include <string.h>

#define MAX 5

int main(void)
{
    char names[MAX][32], command[32], name[32];
    int counts[MAX], used = 0, n, i;

    printf("Commands: add, take, list, quit\n");
    for (;;) {
        printf("> ");
        if (scanf("%31s", command) != 1 || strcmp(command, "quit") == 0)
            break;
        if (strcmp(command, "list") == 0) {
            int total = 0;
            for (i = 0; i < used; i++) {
                printf("%-10s %4d\n", names[i], counts[i]);
                total += counts[i];
            }
            printf("Total units: %d\n", total);
        } else if (strcmp(command, "add") == 0 || strcmp(command, "take") == 0) {
            if (scanf("%31s %d", name, &n) != 2)
                break;
            for (i = 0; i < used && strcmp(names[i], name) != 0; i++)
                ;
            if (command[0] == 'a') {
                if (i == MAX) {
                    printf("Stock is full.\n");
                    continue;
                }
                if (i == used) {
                    strcpy(names[used], name);
                    counts[used++] = 0;
                }
                counts[i] += n;
                printf("%s: %d in stock\n", name, counts[i]);
            } else if (i == used) {
                printf("No such item.\n");
            } else if (n > counts[i]) {
                printf("Not enough in stock.\n");
            } else {
                counts[i] -= n;
                printf("%s: %d in stock\n", name, counts[i]);
            }
        } else {
            printf("Unknown command.\n");
        }
    }
    printf("Goodbye.\n");
    return 0;
}
