#include <stdio.h>
#include <sys/stat.h>

int main(void) {
    struct stat st;
    fclose(fopen("mine.txt", "w"));
    printf("chmod %d\n", chmod("mine.txt", 0640));
    if (stat("mine.txt", &st)) return 1;
    printf("mode %o regular %d\n", st.st_mode & 0777, S_ISREG(st.st_mode));
    return 0;
}
