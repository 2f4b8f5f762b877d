/* Arrays, pointers and structs. */

#include <math.h>
#include <stdio.h>

typedef struct point {
    double x;
    double y;
} point;

int largest(const int values[], int count)
{
    int best = values[0];
    for (int i = 1; i < count; i++) {
        if (values[i] > best) {
            best = values[i];
        }
    }
    return best;
}

double mean(const double *values, size_t count)
{
    if (count == 0) {
        return 0;
    }
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += values[i];
    }
    return sum / count;
}

void swap(int *a, int *b)
{
    int kept = *a;
    *a = *b;
    *b = kept;
}

void sort(int *values, int count)
{
    for (int i = 1; i < count; i++) {
        for (int j = i; j > 0 && values[j - 1] > values[j]; j--) {
            swap(&values[j - 1], &values[j]);
        }
    }
}

void min_max(const int *values, int count, int *min, int *max)
{
    *min = values[0];
    for (int i = 1; i < count; i++) {
        if (values[i] < *min) {
            *min = values[i];
        }
    }
    *max = largest(values, count);
}

point midpoint(point a, point b)
{
    point middle = {(a.x + b.x) / 2, (a.y + b.y) / 2};
    return middle;
}

void move(point *p, double dx, double dy)
{
    p->x += dx;
    p->y += dy;
}

double distance(point a, point b)
{
    double dx = a.x - b.x, dy = a.y - b.y;
    return sqrt(dx * dx + dy * dy);
}

int trace(int matrix[][3], int rows)
{
    int sum = 0;
    for (int i = 0; i < rows && i < 3; i++) {
        sum += matrix[i][i];
    }
    return sum;
}

void print_row(const int *values, int count)
{
    for (int i = 0; i < count; i++) {
        printf(i == 0 ? "%d" : " %d", values[i]);
    }
    printf("\n");
}
