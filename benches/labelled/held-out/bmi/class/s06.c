#include <stdio.h>

int main()
{
    double H, W, B;

    printf("Height in metres: ");
    scanf("%lf", &H);
    if (H < 0.5 || H > 2.5)
    {
        printf("Height must be between 0.5 and 2.5.\nHeight in metres: ");
        scanf("%lf", &H);
    }

    printf("Weight in kilograms: ");
    scanf("%lf", &W);
    while (W < 10 || W > 300)
    {
        printf("Weight must be between 10 and 300.\nWeight in kilograms: ");
        if (scanf("%lf", &W) == EOF) return 1;
    }

    B = W / (H * H);
    printf("Your BMI is %.1f\nCategory: ", B);
    if (B >= 30) printf("obese\n");
    else if (B >= 25) printf("overweight\n");
    else if (B >= 18.5) printf("normal\n");
    else printf("underweight\n");
    return 0;
}
