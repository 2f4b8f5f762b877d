// Hidden board - Student Raven
#include <stdio.h>
#define BOARD_SIZE 25

int picks = 0;

void menu()
{
    printf("Find three safe squares and stay off the bad ones.\n");
}

void readBoard(FILE *filePtr, int *boardSize, char gameBoard[][BOARD_SIZE])
{
    fscanf(filePtr, "%d", boardSize);
    for (int i = 0; i < *boardSize; i++)
    {
        for (int j = 0; j < *boardSize; j++)
        {
            fscanf(filePtr, " %c", &gameBoard[i][j]);
        }
    }
}

void printBoard(const int boardSize, const char gameBoard[][BOARD_SIZE], const int useQuestionMark)
{
    for (int i = 0; i < boardSize; i++)
    {
        for (int j = 0; j < boardSize; j++)
        {
            printf("%c", useQuestionMark ? '?' : gameBoard[i][j]);
        }
        printf("\n");
    }
}

// first row is row 1
int isValidSquare(int row, int col, int boardSize)
{
    return row >= 1 && row <= boardSize && col >= 1 && col <= boardSize;
}

int playGame(int boardSize, char gameBoard[][BOARD_SIZE])
{
    int row, col;
    picks = 0;
    menu();
    printBoard(boardSize, gameBoard, 1);
    while (picks <= 3)
    {
        printf("Please input the row and column you want to select\n");
        scanf("%d %d", &row, &col);
        if (!isValidSquare(row + 1, col + 1, boardSize))
        {
            printf("You've input an invalid square position, please try again.\n");
            continue;
        }
        printf("The game board tile was %c\n", gameBoard[row][col]);
        if (gameBoard[row][col] == 'S')
        {
            printf("You are safe for now.\n");
            picks++;
        }
        else if (gameBoard[row][col] == 'B')
        {
            printf("You have hit a bad square.\n");
            return 0;
        }
        else
        {
            printf("You must pick again.\n");
        }
    }
    return 1;
}

int main()
{
    char name[256], board[BOARD_SIZE][BOARD_SIZE];
    int size;
    printf("Please input the filename you wish to open: ");
    scanf("%s", name);
    FILE *f = fopen(name, "r");
    if (f == NULL)
    {
        printf("Could not open the file %s\n", name);
        return 1;
    }
    readBoard(f, &size, board);
    fclose(f);
    if (playGame(size, board))
    {
        printf("You survived!\n");
    }
    else
    {
        printf("You've lost the game.\n");
    }
    printf("The board game was\n");
    printBoard(size, board, 0);
    return 0;
}
