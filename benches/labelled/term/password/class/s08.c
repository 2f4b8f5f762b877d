#include <stdio.h>
#include <string.h>

int main() {
    char pass[50] = "";
    printf("Password: ");
    scanf("%s", pass);
    if (strlen(pass) > 8)
        printf("Password accepted.\n");
    else
        printf("bad\n");
    return 0;
}
