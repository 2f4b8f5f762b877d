#include "Bank.hpp"

void Bank::apply(const std::string &what, double sum)
{
    if (sum <= 0)
        throw std::invalid_argument("The amount must be positive.");
    if (what == "out" && funds - sum < 0)
        throw std::runtime_error("Not enough money.");
    funds += what == "out" ? -sum : sum;
    log.insert(log.begin() + count(), what);
}
