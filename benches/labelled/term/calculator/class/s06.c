#include <stdio.h>

int main(void)
{
    char entry[200], sign;
    int left, right, asked = 0, mistakes = 0;
    puts("Hi there, I am your pocket calculator!");
    for (;; asked++) {
        printf("Type a sum, or q to leave > ");
        if (!fgets(entry, 200, stdin) || entry[0] == 'q') break;
        if (sscanf(entry, "%d %c %d", &left, &sign, &right) != 3) {
            puts("Sorry, I couldn't read that");
            mistakes++;
        } else if (sign == '*') {
            printf("That makes %d\n", left * right);
        } else if (sign == '+' || sign == '-') {
            printf("That makes %d\n", sign == '+' ? left + right : left - right);
        } else if (sign != '/' && sign != '%') {
            printf("I don't know what %c means\n", sign);
            mistakes++;
        } else if (right == 0) {
            puts("You can't divide by nothing!");
            mistakes++;
        } else if (sign == '/') {
            printf("That makes %.2f\n", left * 1.0 / right);
        } else {
            printf("That makes %d\n", left % right);
        }
    }
    printf("We solved %d sums together\n", asked - mistakes);
    return 0;
}
