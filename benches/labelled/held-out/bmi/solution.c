#include <stdio.h>

/* Body mass index: ask again until height and weight are plausible. */
int main(void)
{
    double height, weight, bmi;

    for (;;) {
        printf("Height in metres: ");
        if (scanf("%lf", &height) != 1)
            return 1;
        if (height >= 0.5 && height <= 2.5)
            break;
        printf("Height must be between 0.5 and 2.5.\n");
    }
    for (;;) {
        printf("Weight in kilograms: ");
        if (scanf("%lf", &weight) != 1)
            return 1;
        if (weight >= 10 && weight <= 300)
            break;
        printf("Weight must be between 10 and 300.\n");
    }

    bmi = weight / (height * height);
    printf("Your BMI is %.1f\n", bmi);
    if (bmi < 18.5)
        printf("Category: underweight\n");
    else if (bmi < 25)
        printf("Category: normal\n");
    else if (bmi < 30)
        printf("Category: overweight\n");
    else
        printf("Category: obese\n");
    return 0;
}
