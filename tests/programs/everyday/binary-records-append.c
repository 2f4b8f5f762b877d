#include <stdio.h>

struct student { char name[12]; int mark; };
int main(void) {
    struct student all[] = {{"Ann", 71}, {"Bob", 64}}, s;
    for (int i = 0; i < 2; i++) {
        FILE *f = fopen("marks.dat", i ? "ab" : "wb");
        fwrite(&all[i], sizeof s, 1, f);
        fclose(f);
    }
    FILE *f = fopen("marks.dat", "rb");
    fseek(f, sizeof s, SEEK_SET);
    if (fread(&s, sizeof s, 1, f) == 1) printf("%s %d\n", s.name, s.mark);
    return fclose(f);
}
