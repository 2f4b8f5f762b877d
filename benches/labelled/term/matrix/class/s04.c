#include <stdio.h>
int A[6][6], H[6], V[6];
int main()
{
	int p, q, i, j, odd = 0;
	printf("Rows and columns (1-5): ");
	scanf("%d %d", &p, &q);
	if (p < 1 || q < 1 || p > 5 || q > 5) {
		printf("Invalid size.\n");
		return 0;
	}
	printf("Enter the values:\n");
	for (i = 1; i <= p; i++)
		for (j = 1; j <= q; j++) {
			scanf("%d", &A[i][j]);
			H[i] += A[i][j];
			V[j] += A[i][j];
		}
	printf("Row sums:");
	for (i = 1; i <= p; i++) printf(" %d", H[i]);
	printf("\nColumn sums:");
	for (j = 1; j <= q; j++) printf(" %d", V[j]);
	printf("\nTranspose:\n");
	for (j = 1; j <= q; j++)
		for (i = 1; i <= p; i++)
			printf("%5d", A[i][j]);
		printf("\n");
	for (i = 1; i <= p; i++)
		for (j = 1; j <= q; j++)
			if (A[i][j] != A[j][i]) odd++;
	printf("The matrix is ");
	if (odd > 0 || p != q) printf("not ");
	printf("symmetric.\n");
	return 0;
}
