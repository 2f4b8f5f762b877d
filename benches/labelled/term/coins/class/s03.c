#include <stdio.h>

int give(int *left, int size, char *stem, char *single, char *plural)
{
    int k = 0;
    for (; *left >= size; *left -= size)
        k++;
    if (k)
        printf("%d %s%s\n", k, stem, k > 1 ? plural : single);
    return k;
}

int ask(char *what)
{
    int v = 0;
    printf("%s in cents: ", what);
    scanf("%d", &v);
    return v;
}

int main(void)
{
    int owed = -ask("Price");
    owed += ask("Paid");
    if (owed > 0) {
        printf("Change: $%.2f\n", owed / 100.0);
        int all = give(&owed, 25, "quarter", "", "s");
        all += give(&owed, 10, "dime", "", "s");
        all += give(&owed, 5, "nickel", "", "s");
        all += give(&owed, 1, "penn", "y", "ies");
        printf("Total: %d coin%s\n", all, all > 1 ? "s" : "");
    } else
        puts(owed ? "Not enough money." : "No change due.");
    return 0;
}
