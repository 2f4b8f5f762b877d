#include <stdio.h>
#include <string.h>

struct row { char id[32]; int p; int pts; };

int find_leader(struct row r[], int len)
{
  int at = 0;
  for (int k = 1; k < len - 1; k++)
    if (r[k].pts > r[at].pts)
      at = k;
  return at;
}

int main(void)
{
  struct row r[20];
  int len, a, b, c;
  puts("Enter name, wins, draws and losses (END to finish):");
  for (len = 0; len < 20; len++) {
    if (scanf("%31s", r[len].id) != 1) break;
    if (!strcmp(r[len].id, "END")) break;
    scanf("%d%d%d", &a, &b, &c);
    r[len].p = a + b + c;
    r[len].pts = 3 * a + b;
  }
  if (!len) {
    puts("No teams entered.");
    return 0;
  }
  printf("%-12s %6s %6s\n", "Team", "Played", "Points");
  for (a = 0; a < len; a++)
    printf("%-12s %6d %6d\n", r[a].id, r[a].p, r[a].pts);
  int top = find_leader(r, len);
  printf("Leader: %s with %d points\n", r[top].id, r[top].pts);
  return 0;
}
