int read_list(char *name);
int in_list(char *word);
