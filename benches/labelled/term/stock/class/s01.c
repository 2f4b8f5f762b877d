#include <stdio.h>
#include <string.h>

int main() {
  char goods[5][30], word[30], thing[30];
  int level[5] = {0}, top = 0, num, pos;
  int sum = 0;
  printf("Commands: add, take, list, quit\n");
  while (1) {
    printf("> ");
    if (scanf("%s", word) == EOF) break;
    if (!strcmp(word, "quit")) break;
    if (!strcmp(word, "list")) {
      for (pos = 0; pos < top; pos++) {
        sum += level[pos];
        printf("%-10s %4d\n", goods[pos], level[pos]);
      }
      printf("Total units: %d\n", sum);
      continue;
    }
    if (strcmp(word, "add") && strcmp(word, "take")) {
      printf("Unknown command.\n");
      continue;
    }
    scanf("%s %d", thing, &num);
    for (pos = 0; pos < top; pos++)
      if (!strcmp(thing, goods[pos])) break;
    if (!strcmp(word, "take")) {
      if (pos == top) { printf("No such item.\n"); continue; }
      if (num > level[pos]) { printf("Not enough in stock.\n"); continue; }
      level[pos] -= num;
    } else {
      if (pos == 5) { printf("Stock is full.\n"); continue; }
      if (pos == top) { strcpy(goods[pos], thing); top++; }
      level[pos] += num;
    }
    printf("%s: %d in stock\n", thing, level[pos]);
  }
  printf("Goodbye.\n");
  return 0;
}
