#include <stdio.h>
#include <string.h>

int main() {
    char team[25][32];
    int wins[25], draws[25], losses[25];
    int count = 0, highest = -1, who = 0;

    printf("Enter name, wins, draws and losses (END to finish):\n");
    while (scanf("%31s", team[count]) == 1 && count < 20) {
        if (strcmp(team[count], "END") == 0) {
            break;
        }
        scanf("%d", &wins[count]);
        scanf("%d", &draws[count]);
        scanf("%d", &losses[count]);
        count++;
    }
    if (count == 0) {
        printf("No teams entered.\n");
        return 0;
    }
    printf("Team         Played Points\n");
    for (int i = 0; i < count; i++) {
        int points = wins[i] * 3 + draws[i];
        printf("%-12s %6d %6d\n", team[i], wins[i] + draws[i] + losses[i], points);
        if (points >= highest) {
            highest = points;
            who = i;
        }
    }
    printf("Leader: %s with %d points\n", team[who], highest);
    return 0;
}
