#pragma once

class Account {
public:
    void deposit(double amount) { money += amount; }
    bool withdraw(double amount);
    double balance() const { return money; }

private:
    double money = 0;
};
