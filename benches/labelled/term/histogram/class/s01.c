#include <stdio.h>

int main()
{
  int group[5] = {0}, input, entered = 0, w = 0, g, s;
  printf("Enter marks (0-100), -1 to finish:\n");
  scanf("%d", &input);
  while (input != -1)
  {
    entered++;
    if (input < 0 || input > 100) printf("Ignored: %d\n", input);
    else if (input < 80) group[input / 20]++;
    else group[4]++;
    scanf("%d", &input);
  }
  if (entered == 0)
  {
    printf("No marks entered.\n");
    return 0;
  }
  g = 0;
  while (g < 5)
  {
    printf("%2d-%3d |", 20 * g, g != 4 ? 19 + 20 * g : 100);
    for (s = group[g]; s > 0; s--) printf("*");
    printf(" (%d)\n", group[g]);
    if (group[g] > group[w]) w = g;
    g++;
  }
  printf("Marks counted: %d\n", entered);
  printf("Longest bar: %d\n", w);
  return 0;
}
