#include <wchar.h>

int main(void) {
    int a, b;
    wchar_t word[20];
    wprintf(L"Numbers: ");
    if (wscanf(L"%d %d %19ls", &a, &b, word) != 3) return 1;
    wprintf(L"%d %ls\n", a + b, word);
    return 0;
}
