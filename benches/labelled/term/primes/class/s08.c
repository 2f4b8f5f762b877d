#include <stdio.h>
#include <stdbool.h>

bool prime(int v) {
    for (int t = 2; t <= v / 2; t++) {
        if (v % t == 0) return false;
    }
    return true;
}

int main(void) {
    int value;
    printf("Enter n (2-1000): ");
    scanf("%d", &value);
    if (value <= 2 || value > 1000) {
        printf("Invalid number.\n");
    } else {
        int seen = 1;
        printf("Primes up to %d:\n%4d", value, 2);
        for (int v = 3; v <= value; v++) {
            if (prime(v)) {
                if (seen % 10 == 0) printf("\n");
                printf("%4d", v);
                seen += 1;
            }
        }
        printf("\nCount: %d\n", seen);
        printf("Factors: %d = ", value);
        while (!prime(value)) {
            int f = 2;
            while (value % f != 0) f++;
            printf("%d x ", f);
            value /= f;
        }
        printf("%d\n", value);
    }
    return 0;
}
