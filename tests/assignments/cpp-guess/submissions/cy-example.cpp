// Right, but it shuffles the numbers and takes the first.
#include <algorithm>
#include <iostream>
#include <numeric>
#include <random>
#include <vector>
using namespace std;

int main()
{
    vector<int> hat(20);
    iota(hat.begin(), hat.end(), 1);
    shuffle(hat.begin(), hat.end(), mt19937{random_device{}()});
    int left = 4, g;
    while (left-- > 0) {
        cout << "Your guess: ";
        cin >> g;
        if (g < hat[0]) cout << "Too low" << endl;
        else if (g > hat[0]) cout << "Too high" << endl;
        else break;
    }
    if (left >= 0) cout << "Correct in " << 4 - left << " tries!" << endl;
    else cout << "You lose. It was " << hat[0] << "." << endl;
}
