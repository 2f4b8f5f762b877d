#include "account.h"

bool Account::withdraw(double amount)
{
    if (amount > money) {
        return false;
    }
    money -= amount;
    return true;
}
