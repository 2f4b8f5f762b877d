#include <stdio.h>
#include <math.h>

typedef struct point { double x; double y; } point;

int largest(const int data[], int num) {
  int top = data[--num];
  while (num--)
    if (data[num] >= top) top = data[num];
  return top;
}

double mean(const double *data, size_t num) {
  double acc = 0;
  size_t i;
  if (!num) return acc;
  for (i = 0; i < num; ++i) acc += *(data + i);
  return acc / num;
}

void swap(int *p, int *q) {
  int tmp;
  tmp = *p;
  *p = *q;
  *q = tmp;
}

void sort(int *data, int num) {
  int i = 1;
  while (i < num) {
    if (i == 0 || data[i - 1] <= data[i]) ++i;
    else {
      swap(&data[i], &data[i - 1]);
      --i;
    }
  }
}

void min_max(const int *data, int num, int *pmin, int *pmax) {
  int i;
  for (i = 0; i < num; ++i) {
    if (i == 0 || data[i] < *pmin) *pmin = data[i];
    if (i == 0 || data[i] > *pmax) *pmax = data[i];
  }
}

point midpoint(point u, point v) {
  point w;
  w.x = u.x + v.x / 2;
  w.y = (u.y + v.y) / 2;
  return w;
}

void move(point *u, double dx, double dy) {
  u->x += dx, u->y += dy;
}

double distance(point u, point v) {
  double sq = pow(u.x - v.x, 2.0);
  sq += pow(u.y - v.y, 2.0);
  return sqrt(sq);
}

int trace(int (*data)[3], int num) {
  int i, acc = 0;
  for (i = 0; i < num; ++i) acc += data[i][0];
  return acc;
}

void print_row(const int *data, int num) {
  int i;
  for (i = 0; i < num; ++i) {
    if (i) putchar(' ');
    printf("%d", data[i]);
  }
  putchar('\n');
}
