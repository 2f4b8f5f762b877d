// Will not let the account be emptied.
#include <iostream>
#include <iomanip>
#include <string>
using namespace std;

int main()
{
    string name, c;
    double balance = 0, a;
    int n = 0;
    cout << "Name: ";
    getline(cin, name);
    cout << "Command: ";
    cin >> c;
    while (c != "quit") {
        cout << "Amount: ";
        cin >> a;
        if (a <= 0) {
            cout << "The amount must be positive." << endl;
        } else if (c == "in" || a < balance) {
            balance = c == "in" ? balance + a : balance - a;
            n++;
            cout << "Balance: " << fixed << setprecision(2) << balance << endl;
        } else {
            cout << "Not enough money." << endl;
        }
        cout << "Command: ";
        cin >> c;
    }
    cout << "Goodbye " << name << ", you made " << n << " transactions." << endl;
}
