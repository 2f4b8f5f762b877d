#include <stdio.h>

int main(){
    int len = 0;
    scanf("%d", &len);
    int nums[len];
    for (int k = 0; k < len; ++k) scanf("%d", nums + k);
    for (int k = 1; k < len; ++k)
        if (nums[k] > nums[0]) nums[0] = nums[k];
    printf("%d\n", nums[0]);
    return 0;
}
