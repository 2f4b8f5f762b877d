#include <stdio.h>
int main() {
  char text[40];
  int total = 0;
  printf("Number: ");
  scanf("%39s", text);
  for (int i = 0; text[i] != '\0'; i++) total += text[i] - '0';
  printf("Sum of digits: %d\n", total);
}
