#include <stdio.h>
#include <string.h>

int main(void) {
  char table[4096], name[32], top[32];
  int used = 0, most = -1, w, d, l;
  puts("Enter name, wins, draws and losses (END to finish):");
  for (int k = 0; k < 20 && scanf("%31s", name) == 1 && strcmp(name, "END"); k++) {
    if (scanf("%d%d%d", &w, &d, &l) < 3) break;
    int p = w + w + w + d;
    used += sprintf(table + used, "%-12s %6d %6d\n", name, w + d + l, p);
    if (p > most) {
      most = p;
      strcpy(top, name);
    }
  }
  if (used) {
    puts("Team         Played Points");
    fputs(table, stdout);
    printf("Leader: %s with %d points\n", top, most);
  } else {
    puts("No teams entered.");
  }
  return 0;
}
