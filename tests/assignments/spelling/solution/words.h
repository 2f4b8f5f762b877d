#define LONGEST 45

int load(const char *path);
int is_known(const char *word);
