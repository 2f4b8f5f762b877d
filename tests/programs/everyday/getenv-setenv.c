#include <stdio.h>
#include <stdlib.h>

int main(void) {
    setenv("COURSE_NAME", "C101", 1);
    puts(getenv("COURSE_NAME"));
    unsetenv("COURSE_NAME");
    printf("gone %d\n", getenv("COURSE_NAME") == NULL);
    return 0;
}
