#include <stdio.h>

int freq[26], grand_total;

void add(int c)
{
    if (c >= 'A' && c <= 'Z')
        c += 'a' - 'A';
    if (c < 'a' || c > 'z')
        return;
    freq[c - 'a']++;
    grand_total++;
}

void report(void)
{
    int winner = 0;
    for (int k = 0; k < 26; k++) {
        if (freq[k] >= 1)
            printf("%c: %d (%.1f%%)\n", k + 'a', freq[k], 100.0 * freq[k] / grand_total);
        if (freq[k] > freq[winner])
            winner = k;
    }
    printf("Total letters: %d\nMost common: %c\n", grand_total, winner + 'a');
}

int main(void)
{
    int c;
    printf("Enter text:\n");
    while ((c = getchar()) != EOF && c != '\n')
        add(c);
    if (grand_total)
        report();
    else
        printf("No letters found.\n");
    return 0;
}
