#include <math.h>
#include <stdio.h>

typedef struct point { double x, y; } point;

int largest(const int a[], int n)
{
    if (n == 1)
        return a[0];
    int rest = largest(a + 1, n - 1);
    return a[0] > rest ? a[0] : rest;
}

double mean(const double *a, size_t n)
{
    double total = 0;
    for (const double *p = a; p < a + n; p++)
        total += *p;
    return n ? total / n : 0;
}

void swap(int *p, int *q)
{
    int old = *q;
    *q = *p;
    *p = old;
}

static int *smallest(int *from, int *to)
{
    int *low = from;
    for (; from < to; from++)
        if (*from < *low)
            low = from;
    return low;
}

void sort(int *a, int n)
{
    for (int k = 0; k + 1 < n; k++)
        swap(a + k, smallest(a + k, a + n));
}

void min_max(const int *a, int n, int *lo, int *hi)
{
    *lo = *hi = *a;
    while (--n > 0) {
        *lo = a[n] < *lo ? a[n] : *lo;
        *hi = a[n] > *hi ? a[n] : *hi;
    }
}

point midpoint(point p, point q)
{
    return (point){0.5 * (p.x + q.x), 0.5 * (p.y + q.y)};
}

void move(point *p, double dx, double dy)
{
    *p = (point){p->x + dx, p->y + dy};
}

double distance(point p, point q)
{
    return hypot(q.x - p.x, q.y - p.y);
}

int trace(int m[][3], int rows)
{
    return rows == 0 ? 0 : m[rows - 1][rows - 1] + trace(m, rows - 1);
}

void print_row(const int *a, int n)
{
    while (n-- > 0)
        printf("%d%s", *a++, n ? " " : "");
    putchar('\n');
}
