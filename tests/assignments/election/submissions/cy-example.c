#include <assert.h>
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

    /* my own tests */
    assert(!vote(""));
    assert(vote(argv[1]));
    assert(candidates[0].votes == 1);
    candidates[0].votes = 0;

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
  int where = -1;
  for (int k = candidate_count - 1; k >= 0; k--)
    if (strcmp(candidates[k].name, name) == 0)
      where = k;
  if (where >= 0)
    ++candidates[where].votes;
  return where >= 0;
}

void print_winners(void)
{
  const char *leaders[MAX_CANDIDATES];
  int size = 0, lead = -1;
  for (int k = 0; k < candidate_count; k++) {
    if (candidates[k].votes > lead) {
      lead = candidates[k].votes;
      size = 0;
    }
    if (candidates[k].votes == lead)
      leaders[size++] = candidates[k].name;
  }
  for (int k = 0; k < size; k++)
    printf("%s\n", leaders[k]);
}
