// Author : Student Tapir
// Date   : week 9
#define _CRT_SECURE_NO_WARNINGS
#include <stdio.h>

#define BOARD_SIZE 25

void readBoard(FILE *filePtr, int *boardSize, char gameBoard[][BOARD_SIZE]);
void printBoard(const int boardSize, const char gameBoard[][BOARD_SIZE], const int useQuestionMark);
int isValidSquare(int boardSize, int row, int col);
int playGame(int boardSize, char gameBoard[][BOARD_SIZE]);
void modifyBoard(const int *row, const int *col, char gameBoard[][BOARD_SIZE]);
void menu();

int main() {
	char the_board[BOARD_SIZE][BOARD_SIZE];
	char file_name[100];
	int the_size = 0;

	printf("Please input the filename you wish to open: ");
	scanf("%s", file_name);
	FILE* the_file = fopen(file_name, "r");
	if (the_file != NULL) {
		readBoard(the_file, &the_size, the_board);
		fclose(the_file);
		int did_win = playGame(the_size, the_board);
		if (did_win) {
			printf("You survived!\n");
		}
		else {
			printf("You've lost the game.\n");
		}
		printf("The board game was\n");
		printBoard(the_size, the_board, 0);
	}
	else {
		printf("Could not open the file %s\n", file_name);
	}
	return 0;
}

// asks until the player gives a real square
void ask_square(int size, int* row, int* col) {
	for (;;) {
		printf("Please input the row and column you want to select\n");
		scanf("%d %d", row, col);
		if (isValidSquare(size, *row, *col)) {
			return;
		}
		printf("You've input an invalid square position, please try again.\n");
	}
}

int playGame(int boardSize, char gameBoard[][BOARD_SIZE]) {
	int safe_picks = 0, row, col;

	menu();
	printBoard(boardSize, gameBoard, '?');
	while (safe_picks != 3) {
		ask_square(boardSize, &row, &col);
		printf("The game board tile was %c\n", gameBoard[row][col]);
		if (gameBoard[row][col] == 'B') {
			printf("You hit a bomb!\n");
			break;
		}
		else if (gameBoard[row][col] == 'R') {
			printf("You must pick again.\n");
		}
		else {
			printf("You are safe for now.\n");
			safe_picks += 1;
		}
	}
	return safe_picks == 3;
}

int isValidSquare(int boardSize, int row, int col) {
	return (row >= 0 && col >= 0) && (row < boardSize && col < boardSize);
}

// last argument is what to cover the squares with, 0 for nothing
void printBoard(const int boardSize, const char gameBoard[][BOARD_SIZE], const int useQuestionMark) {
	for (int row = 0; row < boardSize; row++) {
		for (int col = 0; col < boardSize; col++) {
			printf("%c", useQuestionMark == 0 ? gameBoard[row][col] : useQuestionMark);
		}
		printf("\n");
	}
}

void readBoard(FILE *filePtr, int *boardSize, char gameBoard[][BOARD_SIZE]) {
	char one_row[40];

	fscanf(filePtr, "%d", boardSize);
	for (int row = 0; row < *boardSize; row++) {
		fscanf(filePtr, "%s", one_row);
		for (int col = 0; col < *boardSize; col++) {
			gameBoard[row][col] = one_row[col];
		}
	}
}

void modifyBoard(const int *row, const int *col, char gameBoard[][BOARD_SIZE]) {
	// ran out of time
}

void menu() {
	printf("Pick squares. Three safe picks wins the game.\n");
}
