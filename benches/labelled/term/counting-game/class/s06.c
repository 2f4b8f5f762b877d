#include <stdio.h>
int main()
{
    int num, a=0, b=0, c=0, d=0;
    printf("Count upto: ");
    scanf("%d",&num);
    if(num<1 || num>100){
        printf("The limit must be beetween 1 and 100\n");
    }
    else{
        for(int j=1;j<=num;j++){
            if(j%3!=0 && j%5!=0){ printf("%d\n",j); d++; }
            else if(j%5!=0){ printf("Fizz\n"); a++; }
            else if(j%3!=0){ printf("Buzz\n"); b++; }
            else{ printf("FizzBuzz\n"); c++; }
        }
        printf("Fizz Total: %d\n",a);
        printf("Buzz Total: %d\n",b);
        printf("FizzBuzz Total: %d\n",c);
        printf("Plain Numbers : %d\n",d);
    }
    return 0;
}
