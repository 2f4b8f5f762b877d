#include <math.h>
#include <stdio.h>

#define COLUMNS 3

typedef struct point
{
    double x; // across
    double y; // up
} point;

int largest(const int values[], int count)
{
    int record = *values;
    for (int index = 0; index != count; index++)
    {
        record = values[index] > record ? values[index] : record;
    }
    return record;
}

double mean(const double *values, size_t count)
{
    int sum_so_far = 0;
    for (size_t index = 0; index != count; index++)
    {
        sum_so_far += values[index];
    }
    return count != 0 ? (double) sum_so_far / count : 0.0;
}

// Insertion sort, as with a hand of cards
void sort(int *values, int count)
{
    for (int next = 1; next < count; next++)
    {
        int card = values[next];
        int gap = next;
        while (gap > 0 && values[gap - 1] > card)
        {
            values[gap] = values[gap - 1];
            gap--;
        }
        values[gap] = card;
    }
}

void min_max(const int *values, int count, int *min, int *max)
{
    *min = *max = values[0];
    for (int index = 1; index < count; index++)
    {
        *min = fmin(*min, values[index]);
        *max = fmax(*max, values[index]);
    }
}

void swap(int *a, int *b)
{
    const int original_a = *a;
    *a = *b;
    *b = original_a;
}

static double average(double first, double second)
{
    return (first + second) / 2;
}

point midpoint(point a, point b)
{
    point centre = {average(a.x, b.x), average(a.y, b.y)};
    return centre;
}

void move(point *p, double dx, double dy)
{
    p->x = dx + p->x;
    p->y = dy + p->y;
}

// Pythagoras
double distance(point a, point b)
{
    double width = fabs(b.x - a.x);
    double height = fabs(b.y - a.y);
    return sqrt(width * width + height * height);
}

int trace(int matrix[][COLUMNS], int rows)
{
    int diagonal_sum = 0;
    for (int row = 0, column = 0; row < rows && column < COLUMNS; row++, column++)
    {
        diagonal_sum += matrix[row][column];
    }
    return diagonal_sum;
}

void print_row(const int *values, int count)
{
    for (int index = 0; index < count; index++)
    {
        printf("%s%i", index > 0 ? " " : "", values[index]);
    }
    printf("\n");
}
