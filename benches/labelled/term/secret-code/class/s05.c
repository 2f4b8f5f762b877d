#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#define LEN 3

int readGuess(int g[])
{
  int fine = 1;
  for (int k = 0; k < LEN; k++) {
    scanf("%d", &g[k]);
    if (g[k] < 0 || g[k] > 6)
      fine = 0;
  }
  return fine;
}

int main(void)
{
  int pin[LEN], g[LEN];
  srand(time(NULL));
  for (int k = 0; k < LEN; k++)
    pin[k] = (rand() % 6) + 1;
  printf("Crack the code: 3 digits from 1 to 6.\n");
  for (int go = 1; go < 6; go++) {
    printf("Try %d: ", go);
    while (!readGuess(g))
      printf("Digits must be 1 to 6.\nTry %d: ", go);
    int k = 0;
    while (k < LEN && g[k] == pin[k])
      k++;
    if (k == LEN) {
      printf("Unlocked on try %d!\n", go);
      exit(0);
    }
    printf("Hint:");
    for (k = 0; k < LEN; k++)
      printf(g[k] == pin[k] ? " ok" : g[k] < pin[k] ? " up" : " down");
    printf("\n");
  }
  printf("Locked out. The code was %d %d %d.\n", pin[0], pin[1], pin[2]);
}
