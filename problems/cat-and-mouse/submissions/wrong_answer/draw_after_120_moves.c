// Wrong: a game that lasts 120 moves is called a draw.
#include <stdio.h>

unsigned long long around[50];
int n;

// Returns whether the player wins within the cap.
int wins(int player) {
    unsigned long long won[121][50]; // by moves made and cat: a set of the mouse's nodes
    for (int t = 120; t >= 0; t--)
        for (int c = 1; c < n; c++) {
            unsigned long long set = t < 120 && t % 2 && player == 1 ? ~0ULL : 0;
            for (int v = 1; v < n && t < 120; v++) {
                if (t % 2 == 0) {
                    int good = player == 1 ? (around[v] & won[t + 1][c]) != 0 : !(around[v] & ~won[t + 1][c]);
                    set |= (unsigned long long)good << v;
                } else if (around[c] >> v & 1) {
                    set = player == 1 ? set & won[t + 1][v] : set | won[t + 1][v];
                }
            }
            won[t][c] = player == 1 ? (set | 1) & ~(1ULL << c) : (set | 1ULL << c) & ~1ULL;
        }
    return won[0][2] >> 1 & 1;
}

int main(void) {
    scanf("%d", &n);
    for (int u = 0, degree, v; u < n; u++)
        for (scanf("%d", &degree); degree--; around[u] |= 1ULL << v) scanf("%d", &v);
    printf("%d\n", wins(1) + 2 * wins(2));
}
