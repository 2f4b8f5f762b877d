#include <stdio.h>

int main(){
    int negatives = 0;
    while (1){
        int input;
        if (scanf("%d", &input) != 1 || input == 0) break;
        if (input > 0) continue;
        negatives++;
    }
    printf("Negative numbers: %d\n", negatives);
    return 0;
}
