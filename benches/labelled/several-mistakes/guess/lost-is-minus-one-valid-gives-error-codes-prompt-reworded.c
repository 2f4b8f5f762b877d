/* guess.c -- Student Okapi */
#include <stdio.h>

#define BOARD_SIZE 25
#define WON 1
#define LOST -1

enum check { OK, BAD_ROW, BAD_COL };

void menu()
{
  printf ("Rules: S = safe, R = retry, B = bad, C = clear.\n");
}

void readBoard(FILE *filePtr, int *boardSize, char gameBoard[][BOARD_SIZE])
{
  int i, j;
  fscanf (filePtr, "%d\n", boardSize);
  for (i = 0; i < *boardSize; ++i)
  {
    for (j = 0; j < *boardSize; ++j)
      gameBoard[i][j] = getc (filePtr);
    getc (filePtr);
  }
}

void printBoard(const int boardSize, const char gameBoard[][BOARD_SIZE], const int useQuestionMark)
{
  int i, j;
  for (i = 0; i < boardSize; ++i)
  {
    for (j = 0; j < boardSize; ++j)
      putchar (useQuestionMark ? '?' : gameBoard[i][j]);
    putchar ('\n');
  }
}

int isValidSquare(int row, int col, int boardSize)
{
  if (row < 0 || row >= boardSize)
    return BAD_ROW;
  if (col < 0 || col >= boardSize)
    return BAD_COL;
  return OK;
}

void modifyBoard(const int *row, const int *col, char gameBoard[][BOARD_SIZE])
{
  int i, j;
  for (i = *row - 1; i <= *row + 1; ++i)
    for (j = *col - 1; j <= *col + 1; ++j)
      if (i >= 0 && j >= 0 && i < BOARD_SIZE && j < BOARD_SIZE)
        gameBoard[i][j] = 'S';
  gameBoard[*row][*col] = 'C';
}

int playGame(int boardSize, char gameBoard[][BOARD_SIZE])
{
  int state = 0, safe = 0, r, c;
  menu ();
  printBoard (boardSize, gameBoard, 1);
  while (state == 0)
  {
    printf ("Enter a row and a column:\n");
    scanf ("%d %d", &r, &c);
    if (isValidSquare (r, c, boardSize) != OK)
    {
      printf ("You've input an invalid square position, please try again.\n");
      continue;
    }
    printf ("The game board tile was %c\n", gameBoard[r][c]);
    switch (gameBoard[r][c])
    {
      case 'S':
        printf ("You are safe for now.\n");
        if (++safe == 3)
          state = WON;
        break;
      case 'B':
        printf ("You have hit a bad square.\n");
        state = LOST;
        break;
      case 'C':
        printf ("The area is clear.\n");
        modifyBoard (&r, &c, gameBoard);
        break;
      default:
        printf ("You must pick again.\n");
    }
  }
  return state;
}

int main(void)
{
  char path[300], cells[BOARD_SIZE][BOARD_SIZE];
  int side;
  FILE *input;
  printf ("Please input the filename you wish to open: ");
  scanf ("%299s", path);
  input = fopen (path, "r");
  if (input == NULL)
  {
    printf ("Could not open the file %s\n", path);
    return 2;
  }
  readBoard (input, &side, cells);
  fclose (input);
  if (playGame (side, cells) == LOST)
    printf ("You've lost the game.\n");
  else
    printf ("You survived!\n");
  printf ("The board game was\n");
  printBoard (side, cells, 0);
  return 0;
}
