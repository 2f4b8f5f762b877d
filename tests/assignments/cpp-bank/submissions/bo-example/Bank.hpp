#ifndef BANK_HPP
#define BANK_HPP
#include <stdexcept>
#include <string>
#include <vector>

struct Bank {
    std::vector<std::string> log;
    double funds{};
    void apply(const std::string &what, double sum);
    int count() const { return static_cast<int>(log.size()); }
};
#endif
