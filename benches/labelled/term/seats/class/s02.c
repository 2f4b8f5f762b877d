#include <stdio.h>
int main()
{
    int choice = 0, row, seat;
    printf("1 Book, 2 Cancel, 3 Show, 0 Quit\n");
    printf("Choice: ");
    scanf("%d", &choice);
    if (choice == 1) {
        printf("Row and seat: ");
        scanf("%d %d", &row, &seat);
        printf("Booked\n");
    }
    if (choice == 3) {
        // need an array here
        printf(". . . . .\n");
    }
    printf("Goodbye.\n");
    return 0;
}
