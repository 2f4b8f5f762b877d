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

// add one vote
bool vote(const char *name) {
    int i = 0;
    while (i < candidate_count && strcmp(name, candidates[i].name) != 0) i++;
    if (i == candidate_count) return false;
    candidates[i].votes++;
    return true;
}

// show who won
void print_winners(void) {
    int w = 0;
    for (int i = 1; i < candidate_count; i++) {
        if (candidates[i].votes > candidates[w].votes) w = i;
    }
    printf("%s\n", candidates[w].name);
}
