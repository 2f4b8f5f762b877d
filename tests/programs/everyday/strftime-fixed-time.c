#include <stdio.h>
#include <time.h>

int main(void) {
    time_t t = 1000000000;
    char text[80];
    strftime(text, sizeof text, "%A %d %B %Y %H:%M:%S", gmtime(&t));
    puts(text);
    return 0;
}
