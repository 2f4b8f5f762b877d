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

bool vote(const char *name)
{
	bool isValid = false;
	for (int person = 0; person < candidate_count; person++)
	{
		if (candidates[person].name == name)
		{
			candidates[person].votes = candidates[person].votes + 1;
			isValid = true;
		}
	}
	return isValid;
}

int highestScore(void)
{
	int highest = candidates[0].votes;
	for (int person = 1; person < candidate_count; person++)
	{
		if (highest < candidates[person].votes) highest = candidates[person].votes;
	}
	return highest;
}

void print_winners(void)
{
	for (int person = 0; person < candidate_count; person++)
	{
		if (candidates[person].votes == highestScore()) printf("%s\n", candidates[person].name);
	}
}
