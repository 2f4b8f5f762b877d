#include <math.h>
#include <stdio.h>

typedef struct point {
    double x, y;
} point;

static int position_of_max(const int *list, int length)
{
    int at = length - 1;
    for (int n = 0; n < length; n++)
        if (list[at] < list[n])
            at = n;
    return at;
}

int largest(const int list[], int length)
{
    return list[position_of_max(list, length)];
}

static double add_up(const double *list, size_t length)
{
    return length == 0 ? 0 : add_up(list, length - 1) + list[length - 1];
}

double mean(const double *list, size_t length)
{
    return length == 0 ? 0 : add_up(list, length) / length;
}

void swap(int *here, int *there)
{
    int held = *here;
    *here = *there;
    *there = held;
}

void sort(int *list, int length)
{
    for (; length > 1; length--)
        swap(&list[position_of_max(list, length)], &list[length - 1]);
}

void min_max(const int *list, int length, int *least, int *most)
{
    *least = *most = largest(list, length);
    for (const int *item = list; item != list + length; item++)
        if (*item < *least)
            *least = *item;
}

point midpoint(point start, point end)
{
    point between = start;
    between.x += (end.x - start.x) / 2;
    between.y += (end.y - start.y) / 2;
    return between;
}

void move(point *spot, double by_x, double by_y)
{
    spot->x += by_x;
    spot->y += by_y;
}

double distance(point start, point end)
{
    point step = {end.x - start.x, end.y - start.y};
    return sqrt(step.x * step.x + step.y * step.y);
}

int trace(int table[][3], int rows)
{
    int n = 0, tr = 0;
    for (; n < rows; n++)
        tr = tr + table[n][n];
    return tr;
}

void print_row(const int *list, int length)
{
    for (int n = 1; n < length; n++)
        printf("%d ", list[n - 1]);
    if (length > 0)
        printf("%d", list[length - 1]);
    fputs("\n", stdout);
}
