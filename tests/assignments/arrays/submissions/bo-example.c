// Arrays lab, Bo Example
#include <stdio.h>
#include <math.h>

struct point {
    double x;
    double y;
};
typedef struct point point;

int largest(const int arr[], int len) {
    int big = 0;
    for (int i = 0; i < len; i++)
        if (big < arr[i]) big = arr[i];
    return big;
}

double mean(const double *arr, size_t len) {
    double s = 0.0;
    for (size_t i = 0; i < len; i++) s = s + arr[i];
    if (len > 0) s = s / len;
    return s;
}

// bubble sort
void sort(int *arr, int len) {
    for (int pass = 1; pass < len; pass++)
        for (int i = 0; i < len - pass; i++)
            if (arr[i] > arr[i + 1]) {
                int t = arr[i];
                arr[i] = arr[i + 1];
                arr[i + 1] = t;
            }
}

void min_max(const int *arr, int len, int *min, int *max) {
    int a = 0, b = 0;
    for (int i = 1; i < len; i++) {
        if (arr[i] < arr[a]) a = i;
        if (arr[i] > arr[b]) b = i;
    }
    *min = arr[a];
    *max = arr[b];
}

void swap(int *x, int *y) {
    int t = *x; *x = *y; *y = t;
}

point midpoint(point p1, point p2) {
    point m;
    m.x = (p1.x + p2.x) / 2.0;
    m.y = (p1.y + p2.y) / 2.0;
    return m;
}

void move(point *pt, double dx, double dy) {
    pt->x = pt->x + dx;
    pt->y = pt->y + dy;
}

double distance(point p1, point p2) {
    return sqrt(pow(p2.x - p1.x, 2) + pow(p2.y - p1.y, 2));
}

int trace(int mat[][3], int rows) {
    int s = 0;
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < 3; c++)
            if (r == c) s += mat[r][c];
    return s;
}

void print_row(const int *arr, int len) {
    if (len > 0) printf("%d", arr[0]);
    for (int i = 1; i < len; i++) printf(" %d", arr[i]);
    printf("\n");
}
