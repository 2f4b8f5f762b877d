#include <stdio.h>
int main()
{
    int in = 0, num = 0, max = 0;
    double avg, sum = 0;
    char g = 'F';
    while (in != -1)
    {
        printf("Enter a mark (-1 to finish) : ");
        scanf("%d", &in);
        if (in >= 0 && in <= 100)
        {
            sum = sum + in;
            num = num + 1;
            if (max < in) max = in;
        }
        else if (in != -1)
            printf("Invalid mark, must be betwen 0 and 100!\n");
    }
    if (num == 0)
    {
        printf("No marks entered\n");
        return 0;
    }
    avg = sum / num;
    if (avg >= 40) g = 'D';
    if (avg >= 50) g = 'C';
    if (avg >= 60) g = 'B';
    if (avg >= 70) g = 'A';
    printf("Number of Marks: %d\nMean Mark: %.2f\nBest Mark: %d\nGrade: %c\n", num, avg, max, g);
    return 0;
}
