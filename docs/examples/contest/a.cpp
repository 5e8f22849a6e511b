#include <bits/stdc++.h>
using namespace std;
int main() {
    int n, k;
    cin >> n >> k;
    vector<int> w(n);
    for (int &x : w) cin >> x;
    sort(w.begin(), w.end());
    long long pairs = 0;
    for (int i = 0, j = n - 1; i < j; i++) {
        while (w[i] + w[j] > k) j--;
        pairs += max(0, j - i);
    }
    cout << pairs << "\n";
}
