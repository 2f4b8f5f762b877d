#include <stdio.h>
#include <string.h>

char plan[4][5];

void show() {
    int open = 0;
    for (int i = 0; i < 4; i++) {
        printf("Row %d:", i + 1);
        for (int j = 0; j < 5; j++) {
            printf(" %c", plan[i][j]);
            if (plan[i][j] == '.') open++;
        }
        printf("\n");
    }
    printf("Free seats: %d\n", open);
}

void edit(int booking) {
    int r, s;
    printf("Row and seat: ");
    scanf("%d %d", &r, &s);
    if (r > 4 || s > 5 || r < 1 || s < 1) printf("No such seat.\n");
    else if (booking && plan[r-1][s-1] == 'X') printf("That seat is taken.\n");
    else if (!booking && plan[r-1][s-1] == '.') printf("That seat is not booked.\n");
    else {
        plan[r-1][s-1] = booking ? 'X' : '.';
        printf("%s row %d seat %d.\n", booking ? "Booked" : "Cancelled", r, s);
    }
}

int main() {
    memset(plan, '.', sizeof(plan));
    while (1) {
        int cmd = 0;
        printf("1 Book, 2 Cancel, 3 Show, 0 Quit\nChoice: ");
        scanf("%d", &cmd);
        switch (cmd) {
            case 0:
                printf("Goodbye.\n");
                return 0;
            case 1:
                edit(1);
                break;
            case 2:
                edit(0);
                break;
            case 3:
                show();
            default:
                printf("Unknown choice.\n");
        }
    }
}
