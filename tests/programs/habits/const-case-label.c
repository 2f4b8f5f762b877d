#include <stdio.h>

int main(void) {
    int a, b;
    if (scanf("%d %d", &a, &b) != 2) return 1;
    const int ADD = 1;
    int op = 1;
    switch (op) {
    case ADD:
        printf("%d\n", a + b);
    }
    return 0;
}
