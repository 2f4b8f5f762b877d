#include <bits/stdc++.h>
using namespace std;

vector<double> history;
string state;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    string who;
    cout << "Name: ";
    getline(cin, who);
    for (;;) {
        cout << "Command: ";
        cin >> state;
        if (state == "quit") break;
        cout << "Amount: ";
        double x;
        cin >> x;
        double now = accumulate(history.begin(), history.end(), 0.0);
        if (!(x > 0)) cout << "The amount must be positive.\n";
        else if (state == "out" && now < x) cout << "Not enough money.\n";
        else {
            history.push_back(state == "in" ? x : -x);
            printf("Balance: %.2f\n", now + history.back());
        }
    }
    cout << "Goodbye " << who << ", you made " << history.size() << " transactions." << endl;
    return 0;
}
