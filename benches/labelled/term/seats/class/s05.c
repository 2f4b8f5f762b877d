#include <stdio.h>

char hall[] = "....................";

int number(void) {
  int x;
  return scanf("%d", &x) == 1 ? x : 0;
}

void change(char want, char *done, char *refusal) {
  printf("Row and seat: ");
  int r = number();
  int s = number();
  if (r <= 0 || s <= 0 || r >= 5 || s >= 6) {
    puts("No such seat.");
    return;
  }
  char *p = hall + (r - 1) * 5 + s - 1;
  if (*p == want) {
    puts(refusal);
    return;
  }
  *p = want;
  printf("%s row %d seat %d.\n", done, r, s);
}

void draw(void) {
  int left = 0;
  for (int i = 0; i < 20; i++) {
    if (i % 5 == 0) printf("Row %d:", i / 5 + 1);
    printf(" %c", hall[i]);
    left += hall[i] == '.';
    if (i % 5 == 4) puts("");
  }
  printf("Free seats: %d\n", left);
}

int main() {
  int op;
  do {
    puts("1 Book, 2 Cancel, 3 Show, 0 Quit");
    printf("Choice: ");
    switch (op = number()) {
      case 0: puts("Goodbye."); break;
      case 1: change('X', "Booked", "That seat is taken."); break;
      case 2: change('.', "Cancelled", "That seat is not booked."); break;
      case 3: draw(); break;
      default: puts("Unknown choice.");
    }
  } while (op);
}
