#include <stdio.h>

void say(int k) {
  if (k % 3 == 0) printf("Fizz");
  if (k % 5 == 0) printf("Buzz");
  if (k % 3 && k % 5) printf("%d", k);
  putchar('\n');
}

int main() {
  int top = 0;
  printf("Count up to: ");
  scanf("%d", &top);
  if (top >= 1 && top <= 100) {
    int k = 0;
    while (k < top) say(++k);
    // no counters needed
    int fb = top / 15;
    printf("Fizz total: %d\nBuzz total: %d\n", top / 3 - fb, top / 5 - fb);
    printf("FizzBuzz total: %d\n", fb);
    printf("Plain numbers: %d\n", top - top / 3 - top / 5 + fb);
  } else {
    puts("The limit must be between 1 and 100.");
  }
}
