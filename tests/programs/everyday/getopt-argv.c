#include <stdio.h>
#include <string.h>
#include <unistd.h>

int main(int argc, char **argv) {
    char *args[] = {"demo", "-v", "-n", "7", NULL};
    int c;
    printf("argc %d named %d\n", argc, strlen(argv[0]) > 0);
    while ((c = getopt(4, args, "vn:")) != -1)
        printf("%c %s\n", c, c == 'n' ? optarg : "on");
    return 0;
}
