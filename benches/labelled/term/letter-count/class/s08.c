#include <stdio.h>

int seen[256];

int both(int lower) { return seen[lower] + seen[lower - 32]; }

int main() {
  unsigned char ch;
  int all = 0, win = 'z';
  puts("Enter text:");
  while (scanf("%c", &ch) == 1) seen[ch]++;
  for (int k = 'z'; k >= 'a'; k--) {
    all += both(k);
    if (both(k) >= both(win)) win = k;
  }
  if (!all) {
    puts("No letters found.");
  } else {
    for (int k = 'a'; k <= 'z'; k++) {
      if (!both(k)) continue;
      printf("%c: %d (%.1f%%)\n", k, both(k), both(k) * 100.0 / all);
    }
    printf("Total letters: %d\nMost common: %c\n", all, win);
  }
}
