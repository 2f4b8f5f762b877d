#include <iostream>
#include <random>

std::random_device device;
std::mt19937 engine(device());
const int number = std::uniform_int_distribution<int>(1, 20)(engine);

int main()
{
    int used = 0, answer = 0;
    do {
        std::cout << "Your guess: ";
        std::cin >> answer;
        ++used;
        if (answer > number) std::cout << "Too high\n";
        if (answer < number) std::cout << "Too low\n";
    } while (answer != number && used < 4);
    if (answer == number) std::cout << "Correct in " << used << " tries!\n";
    else std::cout << "You lose. It was " << number << ".\n";
}
