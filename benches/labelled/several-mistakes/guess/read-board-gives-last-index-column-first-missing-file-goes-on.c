#include <stdio.h>
#define BOARD_SIZE 25
// student quail, section 2

void menu(){
   printf("welcome! dont hit a B\n");
}

void readBoard(FILE *filePtr, int *boardSize, char gameBoard[][BOARD_SIZE]){
   char word[64];
   int last = -1;
   while(fscanf(filePtr, "%s", word) != EOF){
      last++;
      for(int i = 0; word[i] != '\0'; i++){
         gameBoard[last][i] = word[i];
      }
   }
   *boardSize = last;
}

void printBoard(const int boardSize, const char gameBoard[][BOARD_SIZE], const int useQuestionMark){
   for(int i = 0; i < boardSize * boardSize; i++){
      char show = gameBoard[i / boardSize][i % boardSize];
      if(useQuestionMark != 0){
         show = '?';
      }
      printf("%c", show);
      if(i % boardSize == boardSize - 1){
         printf("\n");
      }
   }
}

int isValidSquare(int row, int col, int boardSize){
   return !(row < 0 || col < 0 || row > boardSize - 1 || col > boardSize - 1);
}

int playGame(int boardSize, char gameBoard[][BOARD_SIZE]){
   int left = 3;
   menu();
   printBoard(boardSize, gameBoard, 1);
   while(1){
      int a, b;
      printf("Please input the row and column you want to select\n");
      scanf("%d", &a);
      scanf("%d", &b);
      if(isValidSquare(a, b, boardSize) == 0){
         printf("You've input an invalid square position, please try again.\n");
         continue;
      }
      char t = gameBoard[b][a];
      printf("The game board tile was %c\n", t);
      if(t == 'R'){
         printf("You must pick again.\n");
      }
      if(t == 'B'){
         printf("You have hit a bad square.\n");
         return 0;
      }
      if(t == 'S'){
         printf("You are safe for now.\n");
         left--;
      }
      if(left == 0){
         return 1;
      }
   }
}

int main(){
   char myBoard[BOARD_SIZE][BOARD_SIZE];
   char myFile[150];
   int last;
   printf("Please input the filename you wish to open: ");
   scanf("%s", myFile);
   FILE *p = fopen(myFile, "r");
   if(p == NULL){
      printf("Could not open the file %s\n", myFile);
   }
   readBoard(p, &last, myBoard);
   if(playGame(last + 1, myBoard) == 1){
      printf("You survived!\n");
   }
   else{
      printf("You've lost the game.\n");
   }
   printf("The board game was\n");
   printBoard(last + 1, myBoard, 0);
}
