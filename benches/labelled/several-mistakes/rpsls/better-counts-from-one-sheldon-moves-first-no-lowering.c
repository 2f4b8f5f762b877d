#include <stdio.h>
#include <stdlib.h>
#include <string.h>
// student lemur - assignment 4

typedef enum { ROCK, PAPER, SCISSORS, LIZARD, SPOCK } Shape;
typedef enum { SHELDON_WIN, LEONARD_WIN, TIE_GAME } Outcome;

int convertShape(char* shape){
   if(!strcmp("rock", shape)){ return ROCK; }
   if(!strcmp("paper", shape)){ return PAPER; }
   if(!strcmp("scissors", shape)){ return SCISSORS; }
   if(!strcmp("lizard", shape)){ return LIZARD; }
   if(!strcmp("spock", shape)){ return SPOCK; }
   return -1;
}

// gives the place in the list: 1 rock 2 paper 3 scissors 4 lizard 5 spock
int getBetterShape(int shape){
   if(shape == ROCK){ return 2; }
   if(shape == PAPER){ return 3; }
   if(shape == SCISSORS){ return 5; }
   if(shape == LIZARD){ return 1; }
   return 4;
}

int determineWinner(int s, int l){
   int first[5] = { SCISSORS, ROCK, PAPER, PAPER, ROCK };
   int second[5] = { LIZARD, SPOCK, LIZARD, SPOCK, SCISSORS };
   if(s == l){ return TIE_GAME; }
   for(int k = 0; k < 5; k++){
      if(s == k && (l == first[k] || l == second[k])){ return SHELDON_WIN; }
   }
   return LEONARD_WIN;
}

int determineLeonardsNextShape(int s, int l, int result){
   if(result == SHELDON_WIN){ return getBetterShape(s) - 1; }
   if(result == TIE_GAME){ return getBetterShape(l) - 1; }
   return l;
}

int determineSheldonsNextShape(int s, int l, int result){
   if(s == SPOCK){
      if(result == SHELDON_WIN){ return ROCK; }
      if(result == LEONARD_WIN){ return PAPER; }
      return LIZARD;
   }
   return SPOCK;
}

void updateScores(int result, int *sw, int *lw, int *tw){
   *sw += (result == SHELDON_WIN);
   *lw += (result == LEONARD_WIN);
   *tw += (result == TIE_GAME);
}

void playGame(int s, int l, int howMany, int *sw, int *lw, int *tw){
   for(int g = howMany; g > 0; g--){
      int result = determineWinner(s, l);
      updateScores(result, sw, lw, tw);
      s = determineSheldonsNextShape(s, l, result);
      l = determineLeonardsNextShape(s, l, result);
      //printf("%d %d\n", s, l);
   }
}

void displayResults(char* sName, int sw, char* lName, int lw, int tw){
   printf("Sheldon's initial shape: %s \n", sName);
   printf("Leonard's initial shape: %s \n\n", lName);
   if(sw == lw){
      printf("Tie game!\nSheldon and Leonard each won %d game(s) and tied %d game(s)\n", sw, tw);
      return;
   }
   printf("%s wins!\n", sw > lw ? "Sheldon" : "Leonard");
   printf("Sheldon won %d game(s), Leonard won %d game(s), and they tied %d game(s)\n", sw, lw, tw);
}

int main(int argc, char* argv[]){
   int sw = 0, lw = 0, tw = 0;
   printf("Student Lemur\nRock-Paper-Scissors-Lizard-Spock\n\n");
   if(argc == 4){
      playGame(convertShape(argv[1]), convertShape(argv[2]), atoi(argv[3]), &sw, &lw, &tw);
      displayResults(argv[1], sw, argv[2], lw, tw);
   }
   else{
      printf("oops, 3 arguments please\n");
   }
   return 0;
}
