#include <stdio.h>
int main(){
  double money,percent,repay,added,allAdded=0;
  int month=1;
  printf("Loan amount: ");
  scanf("%lf",&money);
  printf("Annual rate (%%): ");
  scanf("%lf",&percent);
  printf("Monthly payment: ");
  scanf("%lf",&repay);
  if(money<=0||percent<0||repay<=0){
    printf("Invalid input.\n");
    return 0;
  }
  percent=percent/1200;
  if(repay<=money*percent){
    printf("The payment is too small.\n");
    return 0;
  }
  printf("\nMonth  Interest   Payment   Balance\n");
  while(money>0){
    added=money*percent;
    allAdded+=added;
    money+=added;
    if(money<repay) repay=money;
    money-=repay;
    printf("%5d%10.2f%10.2f%10.2f\n",month,added,repay,money);
    month++;
  }
  printf("Months to repay: %d\n",month);
  printf("Total interest: %.2f\n",allAdded);
  return 0;
}
