#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <ctype.h>

int fail(const char *why) {
    printf("Error: %s.\n", why);
    return 0;
}

int evaluate(char *s) {
    const char *bad = "expected number operator number";
    char *p, *end;
    int x = strtol(s, &p, 10);
    if (p == s) return fail(bad);
    while (isspace((unsigned char)*p)) p++;
    if (!*p) return fail(bad);
    int y = strtol(p + 1, &end, 10);
    if (end == p + 1) return fail(bad);
    if (!strchr("+-*/%", *p)) {
        printf("Error: unknown operator %c.\n", *p);
        return 0;
    }
    if (!y && strchr("/%", *p)) return fail("division by zero");
    if (*p == '/') printf("Result: %.2f\n", x / (double)y);
    else printf("Result: %d\n", *p == '+' ? x + y : *p == '-' ? x - y : *p == '*' ? x * y : x % y);
    return 1;
}

int main(void) {
    char s[256];
    int good = 0;
    while (printf("Enter a calculation (q to quit): "), fgets(s, 256, stdin) && *s != 'q')
        good += evaluate(s);
    printf("Calculations done: %d\n", good);
}
