#include <stdio.h>
#define MINH 0.5
#define MAXH 2.5

int main(void) {
    double m, kg;
    while (1) {
        printf("Height in metres: ");
        if (scanf("%lf", &m) != 1) return 0;
        if (m < MINH || m > MAXH) {
            printf("Height must be between %.1f and %.1f.\n", MINH, MAXH);
        } else break;
    }
    while (1) {
        printf("Weight in kilograms: ");
        if (scanf("%lf", &kg) != 1) return 0;
        if (kg < 10 || kg > 300) {
            printf("Weight must be between 10 and 300.\n");
        } else break;
    }
    double x = kg / (m * m);
    char *cat;
    if (x < 18.5) cat = "underweight";
    else if (18.5 <= x < 25) cat = "normal";
    else if (x < 30) cat = "overweight";
    else cat = "obese";
    printf("Your BMI is %.1f\n", x);
    printf("Category: %s\n", cat);
}
