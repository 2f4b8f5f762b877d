#include <stdio.h>

struct coin { int worth; char name[10]; char names[10]; };

int main(void)
{
    struct coin till[4] = {{25, "quarter", "quarters"}, {10, "dime", "dimes"},
                           {5, "nickel", "nickels"}, {1, "penny", "pennies"}};
    int bill, handed, pieces = 0;
    printf("Welcome to the corner shop!\n");
    printf("How many cents does it cost? ");
    scanf("%d", &bill);
    printf("How many cents did you hand over? ");
    scanf("%d", &handed);
    if (handed <= bill) {
        if (handed == bill)
            printf("That is the exact amount, thanks.\n");
        else
            printf("Sorry, that does not cover it.\n");
        return 0;
    }
    handed -= bill;
    printf("You get $%.2f back\n", (double)handed / 100);
    for (int c = 0; handed > 0; c++) {
        int take = handed / till[c].worth;
        if (take == 1)
            printf("Here is 1 %s\n", till[c].name);
        else if (take > 1)
            printf("Here are %d %s\n", take, till[c].names);
        handed -= take * till[c].worth;
        pieces += take;
    }
    printf("That makes %d %s altogether\n", pieces, pieces != 1 ? "coins" : "coin");
    return 0;
}
