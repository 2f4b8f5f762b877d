#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#define MAX_CANDIDATES 9

typedef struct {
    const char *name;
    int votes;
} candidate;

candidate candidates[MAX_CANDIDATES];
int candidate_count;

bool vote(const char *name);
void print_winners(void);

int main(int argc, char *argv[])
{
    if (argc < 2 || argc > MAX_CANDIDATES + 1) {
        printf("Give 1 to %d candidates\n", MAX_CANDIDATES);
        return 1;
    }
    candidate_count = argc - 1;
    for (int i = 0; i < candidate_count; i++) {
        candidates[i].name = argv[i + 1];
        candidates[i].votes = 0;
    }

    char ballot[64];
    while (scanf("%63s", ballot) == 1) {
        if (!vote(ballot)) {
            printf("Invalid vote\n");
        }
    }
    print_winners();
    return 0;
}

static candidate *find(const char *name)
{
    for (candidate *c = candidates; c < candidates + candidate_count; c++)
        if (!strcmp(name, c->name))
            return c;
    return NULL;
}

bool vote(const char *name)
{
    candidate *c = find(name);
    if (c)
        c->votes += 1;
    return c != NULL;
}

static bool beaten(int score)
{
    for (int k = 0; k < candidate_count; k++)
        if (candidates[k].votes > score)
            return true;
    return false;
}

void print_winners(void)
{
    for (int k = 0; k < candidate_count; k++)
        if (!beaten(candidates[k].votes))
            puts(candidates[k].name);
}
