#include <stdio.h>
#include <wchar.h>
#include <wctype.h>

int main(void) {
    wint_t c;
    int letters = 0;
    while ((c = getwchar()) != WEOF)
        if (iswalpha(c)) letters++;
    printf("%d letters\n", letters);
    return 0;
}
