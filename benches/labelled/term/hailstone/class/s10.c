#include <stdio.h>

int on_line = 0;

void show(long term)
{
    if (on_line > 10) {
        printf("\n");
        on_line = 0;
    }
    if (on_line > 0)
        printf(" ");
    printf("%ld", term);
    on_line++;
}

int main(void)
{
    long start = 0, term, high;
    int how_many;

    printf("Starting number: ");
    scanf("%ld", &start);
    if (start < 1 || start > 1000000) {
        printf("The number must be from 1 to 1000000.\n");
        return 0;
    }
    printf("Sequence:\n");
    term = high = start;
    show(term);
    for (how_many = 1; term != 1; how_many++) {
        term = term % 2 == 1 ? term * 3 + 1 : term / 2;
        show(term);
        if (term >= high)
            high = term;
    }
    printf("\nLength: %d\nPeak: %ld\n", how_many, high);
    return 0;
}
