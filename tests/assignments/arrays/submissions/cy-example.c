#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
  double x;
  double y;
} Point;

void min_max(const int nums[], int size, int *low, int *high)
{
  *low = INT_MAX;
  *high = INT_MIN;
  for (int k = 0; k < size; k++) {
    if (nums[k] < *low)
      *low = nums[k];
    if (nums[k] > *high)
      *high = nums[k];
  }
}

int largest(const int nums[], int size)
{
  int low, high;
  min_max(nums, size, &low, &high);
  return high;
}

double mean(const double nums[], size_t size)
{
  double result = 0;
  size_t k = 0;
  while (k < size)
    result += nums[k++];
  return size == 0 ? 0.0 : result / (double)size;
}

int ascending(const void *left, const void *right)
{
  int l = *(const int *)left, r = *(const int *)right;
  return (l > r) - (l < r);
}

void sort(int nums[], int size)
{
  qsort(nums, size, sizeof(int), ascending);
}

void swap(int *left, int *right)
{
  int l = *left, r = *right;
  *left = r;
  *right = l;
}

void move(Point *where, double right, double up)
{
  (*where).x += right;
  (*where).y += up;
}

Point midpoint(Point from, Point to)
{
  move(&from, to.x, to.y);
  from.x /= 2;
  from.y /= 2;
  return from;
}

double distance(Point from, Point to)
{
  move(&to, -from.x, -from.y);
  return sqrt(to.x * to.x + to.y * to.y);
}

int trace(int grid[][3], int height)
{
  int diagonal = 0;
  while (height--)
    diagonal += grid[height][height];
  return diagonal;
}

void print_row(const int nums[], int size)
{
  const char *gap = "";
  for (int k = 0; k < size; k++, gap = " ")
    printf("%s%d", gap, nums[k]);
  puts("");
}

int main(void)
{
  int nums[] = {4, -2, 9, 1};
  sort(nums, 4);
  print_row(nums, 4);
  printf("largest: %d\n", largest(nums, 4));
  Point origin = {0, 0}, corner = {3, 4};
  printf("distance: %.1f\n", distance(origin, corner));
  return 0;
}
