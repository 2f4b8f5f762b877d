#include <stdio.h>
int main()
{
	double amt, pc, mp, in, tot = 0;
	int m;
	printf("Loan ammount: ");
	scanf("%lf", &amt);
	printf("Annual rate(%%): ");
	scanf("%lf", &pc);
	printf("Monthly payment: ");
	scanf("%lf", &mp);
	if (amt <= 0 || mp <= 0 || pc < 0)
		printf("Invalid input!\n");
	else if (mp <= amt * (pc / 1200))
		printf("The payment is to small\n");
	else
	{
		printf("\nMonth  Interest   Payment   Balance\n");
		for (m = 0; amt > 0; m++)
		{
			in = amt * (pc / 1200);
			tot += in;
			amt += in;
			if (mp > amt) mp = amt;
			amt -= mp;
			printf("%5d%10.2f%10.2f%10.2f\n", m + 1, in, mp, amt);
		}
		printf("Months to repay: %d\n", m);
		printf("Total intrest: %.2f\n", tot);
	}
	return 0;
}
