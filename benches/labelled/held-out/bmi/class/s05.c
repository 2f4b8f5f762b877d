#include <stdio.h>

int main()
{
    float height, weight;
    printf("Height in metres: ");
    scanf("%f", &height);
    printf("Weight in kilograms: ");
    scanf("%f", &weight);
    printf("Your BMI is %.1f\n", weight / height);
    // todo the ifs
    return 0;
}
