#include <cstdlib>
#include <ctime>
#include <iostream>
using namespace std;

int main()
{
    srand(time(nullptr));
    int secret = rand() % 20 + 1;
    for (int tries = 1; tries <= 4; tries++) {
        int guess;
        cout << "Your guess: ";
        cin >> guess;
        if (guess == secret) {
            cout << "Correct in " << tries << " tries!" << endl;
            return 0;
        }
        cout << (guess < secret ? "Too low" : "Too high") << endl;
    }
    cout << "You lose. It was " << secret << "." << endl;
}
