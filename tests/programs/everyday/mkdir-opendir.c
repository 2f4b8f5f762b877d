#include <stdio.h>
#include <dirent.h>
#include <unistd.h>
#include <sys/stat.h>

int main(void) {
    if (mkdir("box", 0755) || chdir("box")) return 1;
    fclose(fopen("note.txt", "w"));
    DIR *d = opendir(".");
    struct dirent *e;
    while ((e = readdir(d)))
        if (e->d_name[0] != '.') puts(e->d_name);
    closedir(d);
    unlink("note.txt");
    if (chdir("..")) return 1;
    printf("rmdir %d\n", rmdir("box"));
    return 0;
}
