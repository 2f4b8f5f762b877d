//Student Stoat
//program 5
#include<stdio.h>
#include<stdlib.h>
#define BOARD_SIZE 25
void readBoard(FILE *filePtr, int *boardSize, char gameBoard[][BOARD_SIZE]);
void printBoard(const int boardSize, const char gameBoard[][BOARD_SIZE], const int useQuestionMark);
int isValidSquare(int row, int col, int boardSize);
int playGame(int boardSize, char gameBoard[][BOARD_SIZE]);
void menu();

int main()
{
	FILE *fp;
	char fname[128];
	char b[BOARD_SIZE][BOARD_SIZE];
	int sz,w;
	printf("Please input the filename you wish to open: ");
	scanf("%s",fname);
	if((fp=fopen(fname,"r"))==NULL)
	{
		printf("Could not open the file %s\n",fname);
		exit(0);
	}
	readBoard(fp,&sz,b);
	w=playGame(sz,b);
	if(w==1)
		printf("You survived!\n");
	else
		printf("You've lost the game.\n");
	printf("The board game was\n");
	printBoard(sz,b,0);
	fclose(fp);
	return 0;
}
void readBoard(FILE *filePtr, int *boardSize, char gameBoard[][BOARD_SIZE])
{
	int ch,x=0,y=0;
	while((ch=fgetc(filePtr))!=EOF)
	{
		if(ch=='\n')
		{
			y++;
			x=0;
		}
		else
			gameBoard[y][x++]=ch;
	}
	*boardSize=y;
}
void printBoard(const int boardSize, const char gameBoard[][BOARD_SIZE], const int useQuestionMark)
{
	int x,y;
	for(y=0;y<boardSize;y++)
	{
		for(x=0;x<boardSize;x++)
		{
			if(useQuestionMark)
				printf("?");
			else
				printf("%c ",gameBoard[y][x]);
		}
		printf("\n");
	}
}
int isValidSquare(int row, int col, int boardSize)
{
	if(row>-1&&row<boardSize&&col>-1&&col<boardSize)
		return 1;
	printf("You've input an invalid square position, please try again.\n");
	return 0;
}
int playGame(int boardSize, char gameBoard[][BOARD_SIZE])
{
	int turn,x,y;
	menu();
	printBoard(boardSize,gameBoard,1);
	for(turn=0;turn<3;turn++)
	{
		do
		{
			printf("Please input the row and column you want to select\n");
			scanf("%d %d",&y,&x);
		}while(!isValidSquare(y,x,boardSize));
		printf("The game board tile was %c\n",gameBoard[y][x]);
		if(gameBoard[y][x]=='B')
		{
			printf("You have hit a bad square.\n");
			return 0;
		}
		if(gameBoard[y][x]=='S')
			printf("You are safe for now.\n");
		if(gameBoard[y][x]=='R')
			printf("You must pick again.\n");
	}
	return 1;
}
void menu()
{
	printf("*** RULES ***\nPick 3 safe squares to survive\n");
}
