struct tree { char word[64]; struct tree *side[2]; };
struct tree **find(struct tree **at, const char *word);
void add(struct tree **root, const char *word);
