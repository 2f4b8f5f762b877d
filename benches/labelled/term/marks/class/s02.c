#include <stdio.h>

int main(void) {
    int scores[500], used = 0, next;
    printf("Welcome to my class results program!\n\n");
    while (used < 500) {
        printf("Next score please, or -1 to stop > ");
        scanf("%d", &next);
        if (next == -1) break;
        if (next > 100 || next < 0) printf("Sorry, scores only go from 0 to 100\n");
        else scores[used++] = next;
    }
    if (used < 1) {
        printf("You didn't give me anything to work with\n");
    } else {
        int hi = scores[0];
        double av = 0;
        for (int i = 0; i < used; i++) {
            av += scores[i];
            if (scores[i] > hi) hi = scores[i];
        }
        av /= used;
        printf("You typed in %d scores\n", used);
        printf("They average out at %.2f\n", av);
        printf("The highest one was %d\n", hi);
        printf("Overall the class earns letter %c\n",
               av < 40 ? 'F' : av < 50 ? 'D' : av < 60 ? 'C' : av < 70 ? 'B' : 'A');
    }
    return 0;
}
