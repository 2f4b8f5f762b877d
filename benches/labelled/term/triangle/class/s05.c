#include <stdio.h>
#include <math.h>

double heron(double p, double q, double r)
{
    double s = 0.5 * (p + q + r);
    return sqrt(s * (s - p) * (s - q) * (s - r));
}

int main(void)
{
    double p, q, r;
    printf("*** Hello from the Triangle Helper ***\n");
    printf("Please type the lengths of the edges: ");
    scanf("%lf %lf %lf", &p, &q, &r);
    if (p <= 0 || q <= 0 || r <= 0)
        printf("A length has to be more than zero.\n");
    else if (p >= q + r || q >= p + r || r >= p + q)
        printf("Those edges cannot be joined up.\n");
    else
    {
        if (p == q && p == r)
            printf("Your triangle is equilateral.\n");
        else if (p == q || p == r || q == r)
            printf("Your triangle is isosceles.\n");
        else
            printf("Your triangle is scalene.\n");
        printf("The distance around it is %.2f\n", p + q + r);
        printf("It covers %.2f square units\n", heron(p, q, r));
    }
    return 0;
}
