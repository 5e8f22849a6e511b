// Wrong: a game that lasts 3n moves is called a draw.
#include <stdio.h>

int lists[50][51];            // a degree, then the neighbours
signed char gain[151][50][50]; // to the mouse, by moves made, mouse and cat

int main(void) {
    int n;
    scanf("%d", &n);
    for (int u = 0; u < n; u++)
        for (int i = 0; i <= lists[u][0]; i++) scanf("%d", &lists[u][i]);
    for (int t = 3 * n; t >= 0; t--)
        for (int p = n; p < n * n; p++) {
            int m = p % n, c = p / n, best = t == 3 * n ? 0 : t % 2 ? 1 : -1;
            for (int i = lists[t % 2 ? c : m][0]; i > 0 && t < 3 * n; i--) {
                if (t % 2 == 0 && gain[t + 1][lists[m][i]][c] > best) best = gain[t + 1][lists[m][i]][c];
                if (t % 2 && lists[c][i] && gain[t + 1][m][lists[c][i]] < best) best = gain[t + 1][m][lists[c][i]];
            }
            gain[t][m][c] = m == 0 ? 1 : m == c ? -1 : best;
        }
    printf("%d\n", (gain[0][1][2] + 3) % 3);
}
