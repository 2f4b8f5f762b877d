// Visual Studio needs no <limits> here.
#include "stdafx.h"
#include <iostream>
#include "Bank.hpp"
using namespace std;

template <typename T> T ask(const char *prompt)
{
    T answer;
    cout << prompt;
    cin >> answer;
    cin.ignore(numeric_limits<streamsize>::max(), '\n');
    return answer;
}

int main()
{
    Bank bank;
    char name[80];
    cout.setf(ios::fixed);
    cout.precision(2);
    cout << "Name: ";
    cin.getline(name, 80);
    for (string what; (what = ask<string>("Command: ")) != "quit";) {
        try {
            bank.apply(what, ask<double>("Amount: "));
            cout << "Balance: " << bank.funds << '\n';
        } catch (const exception &error) {
            cout << error.what() << '\n';
        }
    }
    cout << "Goodbye " << name << ", you made " << bank.count() << " transactions.\n";
    system("pause");
}
