#include <stdio.h>
#include <stdbool.h>

int main(void)
{
    bool reserved[4][5] = {{false}};
    int option, line, chair, sold = 0;

    printf("Welcome to the little theatre box office!\n");
    while (true)
    {
        printf("[1] Reserve  [2] Give back  [3] View plan  [0] Leave\n");
        printf("What would you like to do? ");
        if (scanf("%d", &option) != 1 || option == 0)
        {
            printf("Thanks for visiting, see you soon!\n");
            return 0;
        }
        if (option == 3)
        {
            for (line = 0; line < 4; line++)
            {
                printf("Line %d |", line + 1);
                for (chair = 0; chair < 5; chair++)
                    printf(" %s", reserved[line][chair] ? "X" : ".");
                printf("\n");
            }
            printf("There are %d places still available.\n", 20 - sold);
        }
        else if (option != 1 && option != 2)
            printf("Please pick something from the menu.\n");
        else
        {
            printf("Which line and which chair? ");
            scanf("%d %d", &line, &chair);
            bool wanted = option == 1;
            if (line < 1 || line > 4 || chair < 1 || chair > 5)
                printf("That place is outside the theatre.\n");
            else if (reserved[line - 1][chair - 1] == wanted)
                printf(wanted ? "Sorry, somebody already has it.\n" : "Nobody had reserved it.\n");
            else
            {
                reserved[line - 1][chair - 1] = wanted;
                sold += wanted ? 1 : -1;
                printf("Line %d, chair %d is %s!\n", line, chair, wanted ? "now yours" : "available again");
            }
        }
    }
}
