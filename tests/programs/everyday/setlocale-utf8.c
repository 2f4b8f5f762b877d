#include <stdio.h>
#include <stdlib.h>
#include <locale.h>
#include <wchar.h>

int main(void) {
    if (!setlocale(LC_ALL, "C.UTF-8")) return 1;
    wchar_t w[20];
    size_t n = mbstowcs(w, "caf\xc3\xa9", 20);
    wprintf(L"%ls has %zu letters\n", w, n);
    return 0;
}
