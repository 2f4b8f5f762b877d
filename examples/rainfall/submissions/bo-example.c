#include <stdio.h>

int main(int argc, char *argv[])
{
    FILE *in = stdin, *out;
    double mm, sum = 0;
    int count = 0, soaked = 0;

    puts("Welcome to my rain gauge!");
    if (argc == 2 && (in = fopen(argv[1], "r")) == NULL) {
        puts("Sorry, there is no such file.");
        return 1;
    }
    out = fopen("wet.txt", "w");
    for (; fscanf(in, "%lf", &mm) > 0; sum += mm) {
        count++;
        if (!(mm < 10)) {
            fprintf(out, "day %d\n", count);
            soaked++;
        }
    }
    if (count > 0) {
        printf("Over %d days it rained %.2f mm a day.\n", count, sum / count);
        printf("%d of them were wet.\n", soaked);
    } else {
        puts("You gave me nothing to work with.");
    }
}
