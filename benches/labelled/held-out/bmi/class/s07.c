#include <stdio.h>
// lab 3 bmi
int main(void)
{
    double myHeight, myWeight, result;
    int ok = 0;
    while (!ok) {
        printf("Height in metres: ");
        if (scanf("%lf", &myHeight) != 1) return 1;
        ok = myHeight >= 0.5 && myHeight <= 2.5;
        if (!ok) printf("Height must be between 0.5 and 2.5.\n");
    }
    ok = 0;
    while (!ok) {
        printf("Weight in kilograms: ");
        if (scanf("%lf", &myWeight) != 1) return 1;
        ok = myWeight >= 10 && myWeight <= 300;
        if (!ok) printf("Weight must be between 10 and 300.\n");
    }
    result = myWeight / (myHeight * myHeight);
    printf("Your BMI is %.1f\n", result);
    if (result < 18.5) {
        printf("Category: underweight\n");
    } else if (result <= 25) {
        printf("Category: normal\n");
    } else if (result < 30) {
        printf("Category: overweight\n");
    } else {
        printf("Category: obese\n");
    }
    return 0;
}
