#include <stdio.h>
int main() {
  int n, a[1000], top = 0;
  scanf("%d", &n);
  for (int i = 0; i < n; i++) scanf("%d", &a[i]);
  for (int i = 0; i < n; i++)
    if (a[i] > a[top]) top = i;
  printf("%d\n", a[top]);
}
