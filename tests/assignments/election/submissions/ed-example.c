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

bool vote(const char* name){
    for(int x=0;x<candidate_count;x++){
        if(!strcmp(candidates[x].name,name)){
            candidates[x].votes+=1;
            return true;
        }
        else return false;
    }
    return false;
}

void print_winners(void){
    int m=0,x=candidate_count;
    while(x--) m=candidates[x].votes>m?candidates[x].votes:m;
    for(x=0;x<candidate_count;x++)
        if(candidates[x].votes>=m) puts(candidates[x].name);
}
