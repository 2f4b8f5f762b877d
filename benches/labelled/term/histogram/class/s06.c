#include <stdio.h>
int main()
{
    int mark;
    printf("Enter marks (0-100), -1 to finish:\n");
    scanf("%d", &mark);
    if (mark > 0)
    {
        printf("%d |*\n", mark);
    }
    printf("Marks counted: 1\n");
    return 0;
}
