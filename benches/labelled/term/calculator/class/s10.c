#include <stdio.h>
#include <stdbool.h>

bool can_divide(int bottom) {
  if (bottom > 0) return true;
  printf("Error: division by zero.\n");
  return false;
}

int main(void) {
  int tally = 0;
  while (true) {
    char row[120], symbol;
    int p, q, ans;
    printf("Enter a calculation (q to quit): ");
    if (fgets(row, 120, stdin) == NULL) break;
    if (*row == 'q') break;
    int got = sscanf(row, "%d %c %d", &p, &symbol, &q);
    if (got != 3) {
      printf("Error: expected number operator number.\n");
      continue;
    }
    if (symbol == '/') {
      if (can_divide(q)) {
        printf("Result: %.2lf\n", p / (double)q);
        tally++;
      }
      continue;
    }
    if (symbol == '+') ans = p + q;
    else if (symbol == '-') ans = p - q;
    else if (symbol == '*') ans = p * q;
    else if (symbol == '%') {
      if (!can_divide(q)) continue;
      ans = p % q;
    } else {
      printf("Error: unknown operator %c.\n", symbol);
      continue;
    }
    printf("Result: %d\n", ans);
    tally++;
  }
  printf("Calculations done: %d\n", tally);
}
