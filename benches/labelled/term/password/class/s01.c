#include <stdio.h>
int main()
{
  int c, len = 0, big = 0, small = 0, nums = 0, gaps = 0;
  int passed = 0;
  printf("Password: ");
  c = getchar();
  while (c != '\n' && c != EOF)
  {
    len++;
    if (c >= 65 && c <= 90) big++;
    if (c >= 97 && c <= 122) small++;
    if (c > 48 && c <= 57) nums++;
    if (c == 32) gaps++;
    c = getchar();
  }
  if (len >= 8) passed++;
  else printf("Must have at least 8 characters.\n");
  if (big > 0) passed++;
  else printf("Needs an uppercase letter.\n");
  if (small > 0) passed++;
  else printf("Needs a lowercase letter.\n");
  if (nums > 0) passed++;
  else printf("Needs a digit.\n");
  if (gaps == 0) passed++;
  else printf("Must not contain spaces.\n");
  if (passed == 5) printf("Password accepted.\n");
  else printf("Password rejected. Rules failed: %d\n", 5 - passed);
  return 0;
}
