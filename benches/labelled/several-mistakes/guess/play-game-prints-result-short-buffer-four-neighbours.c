/*
 * Student Puffin
 * Board guessing game, with the extra credit
 */
#include <stdio.h>
#include <string.h>
#include <stdbool.h>

#define BOARD_SIZE 25

const int NEEDED = 3;

void menu() {
    printf("Uncover squares one at a time.\nThree safe ones and you win.\n\n");
}

void readBoard(FILE *filePtr, int *boardSize, char gameBoard[][BOARD_SIZE]) {
    char buffer[BOARD_SIZE];
    int rows = 0;

    while (rows < BOARD_SIZE && fgets(buffer, BOARD_SIZE, filePtr) != NULL) {
        memcpy(gameBoard[rows], buffer, strcspn(buffer, "\n"));
        rows++;
    }
    *boardSize = rows;
}

void printBoard(const int boardSize, const char gameBoard[][BOARD_SIZE], const int useQuestionMark) {
    for (int row = 0; row < boardSize; row++) {
        if (useQuestionMark) {
            printf("%.*s\n", boardSize, "?????????????????????????");
        } else {
            printf("%.*s\n", boardSize, gameBoard[row]);
        }
    }
}

int isValidSquare(int row, int col, int boardSize) {
    bool rowOk = 0 <= row && row < boardSize;
    bool colOk = 0 <= col && col < boardSize;

    return rowOk && colOk;
}

void modifyBoard(const int *row, const int *col, char gameBoard[][BOARD_SIZE]) {
    int down[] = {-1, 1, 0, 0};
    int across[] = {0, 0, -1, 1};

    for (int i = 0; i < 4; i++) {
        if (isValidSquare(*row + down[i], *col + across[i], BOARD_SIZE)) {
            gameBoard[*row + down[i]][*col + across[i]] = 'S';
        }
    }
}

int playGame(int boardSize, char gameBoard[][BOARD_SIZE]) {
    int safeCount = 0, row, col;
    bool alive = true;

    menu();
    printBoard(boardSize, gameBoard, true);
    while (alive && safeCount < NEEDED) {
        printf("Please input the row and column you want to select\n");
        scanf("%d %d", &row, &col);
        if (!isValidSquare(row, col, boardSize)) {
            printf("You've input an invalid square position, please try again.\n");
        } else {
            char tile = gameBoard[row][col];
            printf("The game board tile was %c\n", tile);
            if (tile == 'S') {
                printf("You are safe for now.\n");
                safeCount++;
            } else if (tile == 'B') {
                printf("You have hit a bad square.\n");
                alive = false;
            } else if (tile == 'C') {
                printf("The area is clear.\n");
                modifyBoard(&row, &col, gameBoard);
            } else {
                printf("You must pick again.\n");
            }
        }
    }
    if (alive) {
        printf("You survived!\n");
    } else {
        printf("You've lost the game.\n");
    }
    return alive;
}

int main(void) {
    char gameBoard[BOARD_SIZE][BOARD_SIZE] = {{0}};
    char fileName[260];
    int boardSize = 0;

    printf("Please input the filename you wish to open: ");
    scanf("%259s", fileName);
    FILE *filePtr = fopen(fileName, "r");
    if (filePtr == NULL) {
        printf("Could not open the file %s\n", fileName);
        return 1;
    }
    readBoard(filePtr, &boardSize, gameBoard);
    fclose(filePtr);
    playGame(boardSize, gameBoard);
    printf("The board game was\n");
    printBoard(boardSize, gameBoard, false);
    return 0;
}
