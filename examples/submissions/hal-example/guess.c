/* The hidden board: find three safe squares before you hit a bad one. */

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BOARD_SIZE 25
#define PICKS_TO_WIN 3

void readBoard(FILE *filePtr, int *boardSize, char gameBoard[][BOARD_SIZE]);
void printBoard(const int boardSize, const char gameBoard[][BOARD_SIZE], const int useQuestionMark);
int isValidSquare(int row, int col, int boardSize);
int playGame(int boardSize, char gameBoard[][BOARD_SIZE]);
void modifyBoard(const int *row, const int *col, char gameBoard[][BOARD_SIZE]);
void menu();

int safePicks;

int main(void)
{
    char fileName[256];
    char gameBoard[BOARD_SIZE][BOARD_SIZE];
    int boardSize;

    printf("Please input the filename you wish to open: ");
    if (scanf("%255s", fileName) != 1) {
        return EXIT_FAILURE;
    }

    FILE *filePtr = fopen(fileName, "r");
    if (filePtr == NULL) {
        printf("Could not open the file %s\n", fileName);
        return EXIT_FAILURE;
    }
    readBoard(filePtr, &boardSize, gameBoard);
    fclose(filePtr);

    if (playGame(boardSize, gameBoard)) {
        printf("You survived!\n");
    } else {
        printf("You've lost the game.\n");
    }
    printf("The board game was\n");
    printBoard(boardSize, gameBoard, 0);
    return EXIT_SUCCESS;
}

/* The board is square, so its rows tell its size, and a line that gives the size can be skipped. */
void readBoard(FILE *filePtr, int *boardSize, char gameBoard[][BOARD_SIZE])
{
    char word[BOARD_SIZE + 1];

    *boardSize = 0;
    while (*boardSize < BOARD_SIZE && fscanf(filePtr, "%25s", word) == 1) {
        if (!isdigit((unsigned char)word[0])) {
            memcpy(gameBoard[*boardSize], word, strlen(word));
            (*boardSize)++;
        }
    }
}

/* Prints the squares, or a question mark for each. */
void printBoard(const int boardSize, const char gameBoard[][BOARD_SIZE], const int useQuestionMark)
{
    for (int row = 0; row < boardSize; row++) {
        for (int col = 0; col < boardSize; col++) {
            putchar(useQuestionMark ? '?' : gameBoard[row][col]);
        }
        putchar('\n');
    }
}

int isValidSquare(int row, int col, int boardSize)
{
    return row >= 0 && row < boardSize && col >= 0 && col < boardSize;
}

/* Returns 1 if the player wins and 0 if they lose. */
int playGame(int boardSize, char gameBoard[][BOARD_SIZE])
{
    safePicks = 0;
    menu();
    printBoard(boardSize, gameBoard, 1);

    while (safePicks < PICKS_TO_WIN) {
        int row;
        int col;

        printf("Please input the row and column you want to select\n");
        if (scanf("%d %d", &row, &col) != 2) {
            exit(EXIT_FAILURE);
        }
        if (!isValidSquare(row, col, boardSize)) {
            printf("You've input an invalid square position, please try again.\n");
            continue;
        }

        printf("The game board tile was %c\n", gameBoard[row][col]);
        switch (gameBoard[row][col]) {
        case 'S':
            printf("You are safe for now.\n");
            safePicks++;
            break;
        case 'B':
            printf("You have hit a bad square.\n");
            return 0;
        case 'C':
            printf("The area is clear.\n");
            modifyBoard(&row, &col, gameBoard);
            break;
        default:
            printf("You must pick again.\n");
            safePicks++;
            break;
        }
    }
    return 1;
}

/* Makes the neighbours of a square safe. It is not told the size, so it stops at the edge of the array. */
void modifyBoard(const int *row, const int *col, char gameBoard[][BOARD_SIZE])
{
    for (int r = *row - 1; r <= *row + 1; r++) {
        for (int c = *col - 1; c <= *col + 1; c++) {
            int inArray = r >= 0 && r < BOARD_SIZE && c >= 0 && c < BOARD_SIZE;

            if (inArray && (r != *row || c != *col)) {
                gameBoard[r][c] = 'S';
            }
        }
    }
}

void menu()
{
    printf("Uncover squares by row and column, counting from 0.\n");
    printf("  S is safe: find three to win.\n");
    printf("  B is bad: the game is lost.\n");
    printf("  R does not count.\n");
    printf("  C makes the squares around it safe.\n");
}
