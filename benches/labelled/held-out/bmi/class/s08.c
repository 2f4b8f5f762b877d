#include <stdio.h>

void verdict(double score)
{
    printf("That puts you in the ");
    if (score >= 30.0) printf("obese");
    else if (score >= 25.0) printf("overweight");
    else if (score >= 18.5) printf("normal");
    else printf("underweight");
    printf(" range.\n");
}

int main(void)
{
    double tall, mass;
    printf("Hello and welcome to the health checker!\n\n");
    printf("How tall are you (m)? ");
    while (scanf("%lf", &tall) == 1 && !(tall >= 0.5 && tall <= 2.5)) {
        printf("Sorry, I only accept 0.5 to 2.5 here.\n");
        printf("How tall are you (m)? ");
    }
    printf("How much do you weigh (kg)? ");
    while (scanf("%lf", &mass) == 1 && !(mass >= 10 && mass <= 300)) {
        printf("Sorry, I only accept 10 to 300 here.\n");
        printf("How much do you weigh (kg)? ");
    }
    printf("I worked out a body mass index of %.1f\n", mass / (tall * tall));
    verdict(mass / (tall * tall));
    return 0;
}
