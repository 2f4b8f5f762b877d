#include<stdio.h>
#include<math.h>
int main()
{
    double A,B,C,P,S,area;
    printf("Enter three sides: ");
    scanf("%lf%lf%lf",&A,&B,&C);
    if(A<=0 || B<=0 || C<=0)
    printf("Sides must be positive.\n");
    else if(A+B>C && B+C>A && C+A>B)
    {
        P=A+B+C;
        S=P/2;
        area=sqrt(S*(S-A)*(S-B)*(S-C));
        if(A==B==C)
        printf("Kind: equilateral\n");
        else if(A==B || B==C || C==A)
        printf("Kind: isosceles\n");
        else
        printf("Kind: scalene\n");
        printf("Perimeter: %.2lf\nArea: %.2lf\n",P,area);
    }
    else
    printf("Not a triangle.\n");
    return 0;
}
