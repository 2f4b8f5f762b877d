#include <stdio.h>
#include <string.h>

#define MAX_TEAMS 20

struct team {
    char name[32];
    int won, drawn, lost, points;
};

int main(void)
{
    struct team teams[MAX_TEAMS];
    int n = 0, leader = 0;

    printf("Enter name, wins, draws and losses (END to finish):\n");
    while (n < MAX_TEAMS) {
        struct team t;
        if (scanf("%31s", t.name) != 1 || strcmp(t.name, "END") == 0)
            break;
        if (scanf("%d %d %d", &t.won, &t.drawn, &t.lost) != 3)
            break;
        t.points = 3 * t.won + t.drawn;
        teams[n++] = t;
    }
    if (n == 0) {
        printf("No teams entered.\n");
        return 0;
    }

    printf("%-12s %6s %6s\n", "Team", "Played", "Points");
    for (int i = 0; i < n; i++) {
        int played = teams[i].won + teams[i].drawn + teams[i].lost;
        printf("%-12s %6d %6d\n", teams[i].name, played, teams[i].points);
        /* On a tie the team entered first leads. */
        if (teams[i].points > teams[leader].points)
            leader = i;
    }
    printf("Leader: %s with %d points\n", teams[leader].name, teams[leader].points);
    return 0;
}
