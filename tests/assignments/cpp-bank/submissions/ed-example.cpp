#include <algorithm>
#include <iostream>
#include <vector>

struct Entry { double amount; };

int main()
{
    std::vector<Entry> entries(3);
    std::sort(entries.begin(), entries.end());
    std::cout << "Name: ";
}
