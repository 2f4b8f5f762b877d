#include <stdio.h>
int main()
{
    int choice, value = 0;
    printf("1) Miles to km\n");
    printf("2) Pounds to kg\n");
    printf("3) Fahrenheit to Celsius\n");
    printf("0) Quit\n");
    printf("Choice: ");
    scanf("%d", &choice);
    printf("Value: ");
    scanf("%d", &value);
    printf("%d = %d km\n", value, value * 2);
    return 0;
}
