#include <stdio.h>

long long best;

int walk(long long x, int pos) {
  if (x > best) best = x;
  printf("%lld", x);
  if (x == 1) {
    putchar('\n');
    return pos;
  }
  putchar(pos % 10 ? ' ' : '\n');
  return walk(x & 1 ? x * 3 + 1 : x / 2, pos + 1);
}

int main() {
  long long s = 0;
  printf("Starting number: ");
  scanf("%lld", &s);
  if (s >= 1 && s <= 1000000) {
    puts("Sequence:");
    int len = walk(s, 1);
    printf("Length: %d\nPeak: %lld\n", len, best);
  } else
    puts("The number must be from 1 to 1000000.");
  return 0;
}
