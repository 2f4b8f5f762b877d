// Looks at the last balance when there is none.
#include <cstdio>
#include <iostream>
#include <string>
#include <vector>

int main()
{
    std::vector<double> balances;
    std::string name, word;
    std::cout << "Name: ";
    std::getline(std::cin, name);
    while (true) {
        double sum;
        std::cout << "Command: ";
        std::cin >> word;
        if (word == "quit")
            break;
        std::cout << "Amount: ";
        std::cin >> sum;
        if (sum <= 0) {
            std::puts("The amount must be positive.");
        } else if (word == "out" && sum > balances.at(balances.size() - 1)) {
            std::puts("Not enough money.");
        } else {
            double last = balances.empty() ? 0 : balances.back();
            balances.push_back(word == "in" ? last + sum : last - sum);
            std::printf("Balance: %.2f\n", balances.back());
        }
    }
    std::cout << "Goodbye " << name << ", you made " << balances.size() << " transactions.\n";
}
