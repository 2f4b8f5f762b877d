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

// Looks for the name from this position onwards
static bool vote_from(int position, const char *name)
{
    if (position == candidate_count)
    {
        return false;
    }
    if (strcmp(name, candidates[position].name) != 0)
    {
        return vote_from(position + 1, name);
    }
    candidates[position].votes++;
    return true;
}

bool vote(const char *name)
{
    return vote_from(0, name);
}

// Counts down from the number of ballots until somebody has that many
void print_winners(void)
{
    int target = 0;
    for (int index = 0; index < candidate_count; index++)
    {
        target += candidates[index].votes;
    }
    for (bool announced = false; !announced && target >= 0; target--)
    {
        for (int index = 0; index < candidate_count; index++)
        {
            if (candidates[index].votes == target)
            {
                printf("%s\n", candidates[index].name);
                announced = true;
            }
        }
    }
}
