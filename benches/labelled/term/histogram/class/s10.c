#include <stdio.h>
int longest = 0;

void line(char name[], int n) {
    printf("%s |", name);
    for (int s = 0; s < n; s++) putchar('*');
    printf(" (%d)\n", n);
    if (n > longest) longest = n;
}

int main() {
    int a = 0, b = 0, c = 0, d = 0, e = 0, m;
    printf("Enter marks (0-100), -1 to finish:\n");
    for (scanf("%d", &m); m != -1; scanf("%d", &m)) {
        if (m > 100 || m < 0) printf("Ignored: %d\n", m);
        else if (m >= 80) a++;
        else if (m >= 60) b++;
        else if (m > 40) c++;
        else if (m >= 20) d++;
        else e++;
    }
    if (a + b + c + d + e > 0) {
        line(" 0- 19", e);
        line("20- 39", d);
        line("40- 59", c);
        line("60- 79", b);
        line("80-100", a);
        printf("Marks counted: %d\n", a + b + c + d + e);
        printf("Longest bar: %d\n", longest);
    } else {
        printf("No marks entered.\n");
    }
    return 0;
}
