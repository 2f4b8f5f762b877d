#include <stdio.h>
#include <stdlib.h>

double ask(const char *prompt, const char *what, double lo, double hi) {
    double v;
    printf("%s: ", prompt);
    if (scanf("%lf", &v) != 1) exit(1);
    if (v < lo || v > hi) {
        printf("%s must be between %g and %g.\n", what, lo, hi);
        return ask(prompt, what, lo, hi);
    }
    return v;
}

int main(void) {
    const char *names[] = {"underweight", "normal", "overweight", "obese"};
    double limits[] = {18.5, 25, 30};
    double h = ask("Height in metres", "Height", 0.5, 2.5);
    double w = ask("Weight in kilograms", "Weight", 10, 300);
    double index = w / (h * h);
    int k = 0;
    while (k < 3 && index >= limits[k]) k++;
    printf("Your BMI is %.1f\nCategory: %s\n", index, names[k]);
    return 0;
}
