#include <stdio.h>

int main(){
    int size, biggest, next;
    scanf("%d %d", &size, &biggest);
    while (--size > 0){
        scanf("%d", &next);
        if (biggest < next) biggest = next;
    }
    printf("%d\n", biggest);
    return 0;
}
