#include <time.h>
#include <stdio.h>
#include <stdlib.h>
#define DIGIT (rand() % 9 + 1)

int main(void)
{
  int len, mark = 0;
  srand(time(NULL));
  while (1) {
    printf("How many questions (1-10)? ");
    if (scanf("%d", &len) != 1) return 1;
    if (len > 1 && len <= 10) break;
    puts("Out of range.");
  }
  for (int k = 0; k != len; ++k) {
    int u = DIGIT;
    int v = DIGIT;
    int w = 0;
    printf("Question %d: %d + %d = ", k + 1, u, v);
    scanf("%d", &w);
    int hit = (w == u + v);
    mark += hit;
    if (hit) puts("Correct!");
    else printf("Wrong, the answer is %d.\n", u + v);
  }
  int percent = mark * 100 / len;
  printf("Score: %d out of %d (%d%%)\n", mark, len, percent);
  return 0;
}
