#include <chrono>
#include <iostream>
#include <random>

bool play(int target)
{
    for (int turn = 0; turn != 4; ++turn) {
        int typed;
        std::cout << "Your guess: ";
        std::cin >> typed;
        if (typed == target) {
            std::cout << "Correct in " << turn + 1 << " tries!\n";
            return true;
        }
        std::cout << "Too " << (target < typed ? "high" : "low") << "\n";
    }
    return false;
}

int main()
{
    std::default_random_engine generator(std::chrono::system_clock::now().time_since_epoch().count());
    int target = 20 - generator() % 20;
    if (!play(target))
        std::cout << "You lose. It was " << target << ".\n";
}
