#include <stdio.h>

char symbol(int d)
{
   if (d > 10) return d + 55;
   return d + 48;
}

void conv(int n, int b)
{
   int w = 1;
   while (n / w >= b) w *= b;
   for (; w; w /= b) printf("%c", symbol(n / w % b));
   printf("\n");
}

int main(void)
{
   int n, k = 0;
   printf("Enter a number (0-65535): ");
   if (scanf("%d", &n) != 1) { printf("That is not a number.\n"); return 0; }
   if (n < 0 || n > 65535) { printf("Out of range.\n"); return 0; }
   printf("Binary: "); conv(n, 2);
   printf("Octal: "); conv(n, 8);
   printf("Hex: "); conv(n, 16);
   while (n) { k += n & 1; n >>= 1; }
   printf("Bits set: %d\n", k);
   return 0;
}
