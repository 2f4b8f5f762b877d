#include <stdio.h>
#include <ctype.h>
#include <string.h>
#define BOARD_SIZE 25
/* student vole */

void menu() {
  puts("S is safe, B is bad, R is pick again. Get 3 S to win!");
}

/* I keep everything small so that it does not matter how the file is typed */
void readBoard(FILE *filePtr, int *boardSize, char gameBoard[][BOARD_SIZE]) {
  char line[100];
  int n = 0;
  while (n < BOARD_SIZE && fscanf(filePtr, "%99s", line) == 1) {
    for (int k = 0; k < strlen(line); k++)
      gameBoard[n][k] = tolower(line[k]);
    n++;
  }
  *boardSize = n;
}

void printBoard(const int boardSize, const char gameBoard[][BOARD_SIZE], const int useQuestionMark) {
  for (int r = 0; r < boardSize; r++) {
    for (int c = 0; c < boardSize; c++) {
      if (useQuestionMark == 1)
        putchar('?');
      else
        putchar(toupper(gameBoard[r][c]));
    }
    putchar('\n');
  }
}

int isValidSquare(int row, int col, int boardSize) {
  if (row < 0 || col < 0) return 0;
  if (row >= boardSize || col >= boardSize) return 0;
  return 1;
}

void modifyBoard(const int *row, const int *col, char gameBoard[][BOARD_SIZE]) {
}

int playGame(int boardSize, char gameBoard[][BOARD_SIZE]) {
  int r, c, good = 0;
  menu();
  printBoard(boardSize, gameBoard, 1);
  do {
    puts("Please input the row and column you want to select");
    scanf("%d%d", &r, &c);
    if (isValidSquare(r, c, boardSize)) {
      printf("The game board tile was %c\n", toupper(gameBoard[r][c]));
      switch (gameBoard[r][c]) {
        case 's':
          puts("You are safe for now.");
          good++;
          break;
        case 'r':
          puts("You must pick again.");
          break;
        case 'b':
          puts("You have hit a bad square.");
          return 0;
      }
    } else {
      puts("You've input an invalid square position, please try again.");
    }
  } while (good < 3);
  return 1;
}

int main(void) {
  char grid[BOARD_SIZE][BOARD_SIZE], file[200];
  int n = 0;
  FILE *in;
  printf("Please input the filename you wish to open: ");
  scanf("%199s", file);
  in = fopen(file, "r");
  if (!in) {
    printf("Could not open the file %s\n", file);
    goto done;
  }
  readBoard(in, &n, grid);
  fclose(in);
  puts(playGame(n, grid) ? "You survived!" : "You've lost the game.");
  puts("The board game was");
  printBoard(n, grid, 1);
done:
  return 0;
}
