/* The points duel: a person and the computer spend points to win rounds. */

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define STARTING_POINTS 10
#define LOWEST_VALUE 1
#define HIGHEST_VALUE 3

/* Reads one line as a number. Anything else counts as a value out of range. */
int read_number(void)
{
    char line[100];
    int number;

    if (fgets(line, sizeof line, stdin) == NULL) {
        exit(EXIT_SUCCESS);
    }
    if (sscanf(line, "%d", &number) != 1) {
        return LOWEST_VALUE - 1;
    }
    return number;
}

/* Asks until the player gives a value that they may play. */
int ask_player(int points)
{
    while (1) {
        printf("    Enter value: ");
        int value = read_number();

        if (value < LOWEST_VALUE || value > HIGHEST_VALUE) {
            printf("    ERROR: enter values between %d and %d included.\n", LOWEST_VALUE, HIGHEST_VALUE);
        } else if (value > points) {
            printf("    ERROR: you do not have enough points.\n");
        } else {
            return value;
        }
    }
}

/* Picks at random among the values that the computer can pay for. */
int pick_for_computer(int points)
{
    int highest = points < HIGHEST_VALUE ? points : HIGHEST_VALUE;

    return rand() % highest + LOWEST_VALUE;
}

int main(void)
{
    int player_points = STARTING_POINTS;
    int computer_points = STARTING_POINTS;
    int score = 0;

    srand((unsigned)time(NULL));
    printf("Game starting...\n");

    while (player_points > 0 && computer_points > 0) {
        printf("Player:\n");
        printf("    Score is %d\n", score);
        printf("    Points remaining: %d\n", player_points);
        int player_value = ask_player(player_points);

        int computer_value = pick_for_computer(computer_points);
        printf("Computer:\n");
        printf("    Points remaining: %d\n", computer_points);
        printf("    Value played: %d\n", computer_value);

        if (player_value >= computer_value) {
            printf("Player wins this round!\n");
            score++
        } else if (player_value < computer_value) {
            printf("Computer wins this round!\n");
        } else {
            printf("Draw! No one wins this round!\n");
        }

        player_points -= player_value;
        computer_points -= computer_value;
    }

    printf("Player's Final Score is %d + %d = %d\n", score, player_points, score + player_points);
    return 0;
}
