/* The hidden board. Keep these declarations as they are, and add any functions that help you. */

#include <stdio.h>

#define BOARD_SIZE 25

void readBoard(FILE *filePtr, int *boardSize, char gameBoard[][BOARD_SIZE]);
void printBoard(const int boardSize, const char gameBoard[][BOARD_SIZE], const int useQuestionMark);
int isValidSquare(int row, int col, int boardSize);
int playGame(int boardSize, char gameBoard[][BOARD_SIZE]);
void modifyBoard(const int *row, const int *col, char gameBoard[][BOARD_SIZE]);
void menu();

int main(void)
{
    /* Ask for the file, read the board, play, then show the result and the board. */
    return 0;
}

/* The file is open, and nothing has been read from it. */
void readBoard(FILE *filePtr, int *boardSize, char gameBoard[][BOARD_SIZE])
{
}

/* Print a '?' for every square when useQuestionMark is 1. */
void printBoard(const int boardSize, const char gameBoard[][BOARD_SIZE], const int useQuestionMark)
{
}

/* Return non-zero if the square is on the board. */
int isValidSquare(int row, int col, int boardSize)
{
    return 0;
}

/* Return 1 if the player wins and 0 if they lose. Leave printing the result to main. */
int playGame(int boardSize, char gameBoard[][BOARD_SIZE])
{
    return 0;
}

/* Bonus: turn the neighbours of this square into 'S'. */
void modifyBoard(const int *row, const int *col, char gameBoard[][BOARD_SIZE])
{
}

void menu()
{
    printf("Uncover squares by row and column, counting from 0.\n");
    printf("  S is safe: find three to win.\n");
    printf("  B is bad: the game is lost.\n");
    printf("  R does not count.\n");
    printf("  C makes the squares around it safe.\n");
}
