#include <stdio.h>
#include <setjmp.h>

static jmp_buf back;
static void dive(int n) {
    if (n == 0) longjmp(back, 1);
    if (n > 0) { printf("%d ", n); dive(n - 1); }
}
int main(void) {
    if (setjmp(back) == 0) dive(3);
    else puts("jumped back");
    return 0;
}
