#include <iomanip>
#include <iostream>
#include <string>

#include "account.h"

int main()
{
    Account account;
    std::string name, command;
    int done = 0;

    std::cout << "Name: ";
    std::getline(std::cin, name);
    std::cout << std::fixed << std::setprecision(2);
    while (std::cout << "Command: " && std::cin >> command && command != "quit") {
        double amount;

        std::cout << "Amount: ";
        std::cin >> amount;
        if (amount <= 0) {
            std::cout << "The amount must be positive." << std::endl;
            continue;
        }
        if (command == "in") {
            account.deposit(amount);
        } else if (!account.withdraw(amount)) {
            std::cout << "Not enough money." << std::endl;
            continue;
        }
        done++;
        std::cout << "Balance: " << account.balance() << std::endl;
    }
    std::cout << "Goodbye " << name << ", you made " << done << " transactions.\n";
}
