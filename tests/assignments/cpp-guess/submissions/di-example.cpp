// Never seeds, so the number is always the same.
#include <cstdlib>
#include <iostream>
using std::cin;
using std::cout;

int main()
{
    const int hidden = 1 + std::rand() % 20;
    int attempt = 1, value = -1;
    for (; attempt < 5; attempt++) {
        cout << "Your guess: ";
        cin >> value;
        if (value == hidden) break;
        cout << (value > hidden ? "Too high\n" : "Too low\n");
    }
    if (attempt == 5) cout << "You lose. It was " << hidden << ".\n";
    else cout << "Correct in " << attempt << " tries!\n";
}
