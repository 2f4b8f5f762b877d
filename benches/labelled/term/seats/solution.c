/* Seat booking for 4 rows of 5 seats, both numbered from 1. */
#include <stdio.h>

#define ROWS 4
#define COLS 5

int main(void)
{
    int taken[ROWS][COLS] = {{0}};
    int free_seats = ROWS * COLS, choice, row, col;

    for (;;) {
        printf("1 Book, 2 Cancel, 3 Show, 0 Quit\nChoice: ");
        if (scanf("%d", &choice) != 1 || choice == 0)
            break;
        if (choice == 1 || choice == 2) {
            printf("Row and seat: ");
            if (scanf("%d %d", &row, &col) != 2)
                break;
            if (row < 1 || row > ROWS || col < 1 || col > COLS) {
                printf("No such seat.\n");
            } else if (choice == 1 && taken[row - 1][col - 1]) {
                printf("That seat is taken.\n");
            } else if (choice == 1) {
                taken[row - 1][col - 1] = 1;
                free_seats--;
                printf("Booked row %d seat %d.\n", row, col);
            } else if (!taken[row - 1][col - 1]) {
                printf("That seat is not booked.\n");
            } else {
                taken[row - 1][col - 1] = 0;
                free_seats++;
                printf("Cancelled row %d seat %d.\n", row, col);
            }
        } else if (choice == 3) {
            for (int r = 0; r < ROWS; r++) {
                printf("Row %d:", r + 1);
                for (int c = 0; c < COLS; c++)
                    printf(" %c", taken[r][c] ? 'X' : '.');
                printf("\n");
            }
            printf("Free seats: %d\n", free_seats);
        } else {
            printf("Unknown choice.\n");
        }
    }
    printf("Goodbye.\n");
    return 0;
}
