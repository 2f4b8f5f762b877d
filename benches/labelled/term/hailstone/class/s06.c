#include <stdio.h>
int main()
{
    int n;
    printf("Starting number: ");
    scanf("%d", &n);
    printf("Sequence:\n");
    if (n % 2 == 0)
        printf("%d\n", n / 2);
    else
        printf("%d\n", 3 * n);
    // how do i repeat this
    printf("Length: 1\n");
    return 0;
}
