#include <stdio.h>
#include <wchar.h>
#include <wctype.h>

int main(void) {
    wchar_t line[80];
    while (fgetws(line, 80, stdin))
        for (int i = 0; line[i]; i++)
            putwchar(towupper(line[i]));
    return 0;
}
