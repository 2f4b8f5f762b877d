#include <stdio.h>

enum state { EMPTY, FULL };
enum state room[5][6];
int the_row, the_seat;

int ask_place(void)
{
    printf("Row and seat: ");
    scanf("%d %d", &the_row, &the_seat);
    if (the_row >= 1 && the_row <= 4 && the_seat >= 1 && the_seat <= 5)
        return 1;
    printf("No such seat.\n");
    return 0;
}

void book(void)
{
    if (!ask_place()) return;
    if (room[the_row][the_seat] == FULL) {
        printf("That seat is taken.\n");
        return;
    }
    room[the_row][the_seat] = FULL;
    printf("Booked row %d seat %d.\n", the_row, the_seat);
}

void cancel(void)
{
    if (!ask_place()) return;
    if (room[the_row][the_seat] == EMPTY) {
        printf("That seat is not booked.\n");
        return;
    }
    room[the_row][the_seat] == EMPTY;
    printf("Cancelled row %d seat %d.\n", the_row, the_seat);
}

void display(void)
{
    int in_use = 0;
    for (int r = 1; r <= 4; r++) {
        printf("Row %d:", r);
        for (int s = 1; s <= 5; s++) {
            printf(" %c", ".X"[room[r][s]]);
            in_use += room[r][s];
        }
        printf("\n");
    }
    printf("Free seats: %d\n", 20 - in_use);
}

int main(void)
{
    int action;
    do {
        action = 0;
        printf("1 Book, 2 Cancel, 3 Show, 0 Quit\nChoice: ");
        scanf("%d", &action);
        if (action == 1) book();
        else if (action == 2) cancel();
        else if (action == 3) display();
        else if (action != 0) printf("Unknown choice.\n");
    } while (action != 0);
    printf("Goodbye.\n");
    return 0;
}
