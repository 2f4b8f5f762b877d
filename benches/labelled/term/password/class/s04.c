#include <stdio.h>
#include <string.h>

static int require(int ok, const char *complaint) {
  if (!ok) puts(complaint);
  return !ok;
}

int main(void) {
  char pw[256] = {0};
  printf("Password: ");
  scanf("%255[^\n]", pw);
  int bad = require(strlen(pw) > 7, "Must have at least 8 characters.");
  bad += require(strpbrk(pw, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") != NULL, "Needs an uppercase letter.");
  bad += require(strpbrk(pw, "abcdefghijklmnopqrstuvwxyz") != NULL, "Needs a lowercase letter.");
  bad += require(strpbrk(pw, "0123456789") != NULL, "Needs a digit.");
  bad += require(strchr(pw, ' ') == NULL, "Must not contain spaces.");
  printf("Password ");
  if (bad > 0) {
    printf("rejected. Rules failed: %d\n", bad);
    return 0;
  }
  printf("accepted.\n");
  return 0;
}
