#include <stdio.h>
#include <unistd.h>

int main(void) {
    fclose(fopen("old.txt", "w"));
    printf("rename %d\n", rename("old.txt", "new.txt"));
    printf("old %d new %d\n", access("old.txt", F_OK), access("new.txt", F_OK));
    printf("remove %d\n", remove("new.txt"));
    return 0;
}
