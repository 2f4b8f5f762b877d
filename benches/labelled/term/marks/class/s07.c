#include <stdio.h>
int main()
{
    int mark;
    printf("Enter a mark (-1 to finish): ");
    scanf("%d", &mark);
    // need a loop here
    printf("Number of marks: 1\n");
    printf("Mean mark: %d\n", mark);
    printf("Best mark: %d\n", mark);
    return 0;
}
