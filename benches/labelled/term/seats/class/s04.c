// seats lab
#include <stdio.h>
#define NUM_ROWS 4
#define NUM_SEATS 5

int getSeat(int *row, int *seat)
{
    printf("Row and seat: ");
    scanf("%d %d", row, seat);
    if (*row < 1 || *row > NUM_ROWS || *seat < 1 || *seat > NUM_ROWS) {
        printf("No such seat.\n");
        return 0;
    }
    return 1;
}

int main()
{
    int grid[NUM_ROWS][NUM_SEATS] = {0};
    int menu = -1, row, seat, empty = 20;

    while (menu != 0) {
        printf("1 Book, 2 Cancel, 3 Show, 0 Quit\n");
        printf("Choice: ");
        if (scanf("%d", &menu) != 1 || menu == 0) {
            menu = 0;
        } else if (menu == 1) {
            if (getSeat(&row, &seat)) {
                if (grid[row - 1][seat - 1] == 0) {
                    grid[row - 1][seat - 1] = 1;
                    empty--;
                    printf("Booked row %d seat %d.\n", row, seat);
                } else {
                    printf("That seat is taken.\n");
                }
            }
        } else if (menu == 2) {
            if (getSeat(&row, &seat)) {
                if (grid[row - 1][seat - 1] == 1) {
                    grid[row - 1][seat - 1] = 0;
                    empty++;
                    printf("Cancelled row %d seat %d.\n", row, seat);
                } else {
                    printf("That seat is not booked.\n");
                }
            }
        } else if (menu == 3) {
            for (row = 0; row < NUM_ROWS; row++) {
                printf("Row %d:", row + 1);
                for (seat = 0; seat < NUM_SEATS; seat++) {
                    printf(" %c", grid[row][seat] == 1 ? 'X' : '.');
                }
                printf("\n");
            }
            printf("Free seats: %d\n", empty);
        } else {
            printf("Unknown choice.\n");
        }
    }
    printf("Goodbye.\n");
    return 0;
}
