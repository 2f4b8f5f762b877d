#include <stdio.h>
#include <math.h>

typedef struct point
{
	double x;
	double y;
} point;

int bigger(int one, int other) { return one > other ? one : other; }
int smaller(int one, int other) { return one < other ? one : other; }
double square(double number) { return number * number; }

int largest(const int values[], int count)
{
	int answer = values[count - 1];
	for (int pos = count - 2; pos >= 0; pos--) answer = bigger(answer, values[pos]);
	return answer;
}

double mean(const double *values, size_t count)
{
	double runningTotal = 0;
	if (count < 1) return 0;
	for (size_t pos = 1; pos <= count; pos++) runningTotal += values[pos - 1];
	return runningTotal / count;
}

void swap(int *a, int *b)
{
	*a = *b;
	*b = *a;
}

void sort(int *values, int count)
{
	for (int first = 0; first < count; first++)
	{
		for (int second = first + 1; second < count; second++)
		{
			if (values[second] < values[first]) swap(&values[first], &values[second]);
		}
	}
}

void min_max(const int *values, int count, int *min, int *max)
{
	*max = largest(values, count);
	*min = *max;
	for (int pos = 0; pos < count; pos++) *min = smaller(*min, values[pos]);
}

point midpoint(point a, point b)
{
	point halfWay = { .x = a.x / 2 + b.x / 2, .y = a.y / 2 + b.y / 2 };
	return halfWay;
}

void move(point *p, double dx, double dy)
{
	point moved = *p;
	moved.x += dx;
	moved.y += dy;
	*p = moved;
}

double distance(point a, point b)
{
	return sqrt(square(a.x - b.x) + square(a.y - b.y));
}

int trace(int matrix[][3], int rows)
{
	int answer = 0;
	if (rows >= 1) answer += matrix[0][0];
	if (rows >= 2) answer += matrix[1][1];
	if (rows >= 3) answer += matrix[2][2];
	return answer;
}

void print_row(const int *values, int count)
{
	for (int pos = 0; pos < count; pos++)
	{
		printf("%d", values[pos]);
		if (pos != count - 1) printf(" ");
	}
	printf("\n");
}
