// Has high and low the wrong way round.
#include <stdlib.h>
#include <time.h>
#include <iostream>
using namespace std;

int main()
{
    srand((unsigned)time(0));
    int r = (int)(rand() / (RAND_MAX + 1.0) * 20) + 1, count = 0, x;
    bool won = false;
    while (!won && count < 4) {
        cout << "Your guess: ";
        cin >> x;
        count++;
        if (r > x) cout << "Too high" << endl;
        else if (r < x) cout << "Too low" << endl;
        else won = true;
    }
    if (won) cout << "Correct in " << count << " tries!" << endl;
    else cout << "You lose. It was " << r << "." << endl;
}
