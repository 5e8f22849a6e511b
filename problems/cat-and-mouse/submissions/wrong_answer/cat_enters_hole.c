// Wrong: the cat may pass through the hole.
#include <stdio.h>

int n, edge[50][50], winner[2][50][50];

int decide(int turn, int m, int c) {
    if (m == 0) return 1;
    if (m == c) return 2;
    int seen[3] = {0};
    for (int v = 0; v < n; v++)
        if (edge[turn ? c : m][v]) seen[turn ? winner[0][m][v] : winner[1][v][c]] = 1;
    return seen[turn + 1] ? turn + 1 : seen[0] ? 0 : 2 - turn;
}

int main(void) {
    int u = -1, left = 0, value, progress = 1;
    for (scanf("%d", &n); scanf("%d", &value) == 1;)
        if (left--) edge[u][value] = 1;
        else u++, left = value;
    while (progress) {
        progress = 0;
        for (int p = 0; p < 2 * n * n; p++) {
            int *w = &winner[p % 2][p / 2 / n][p / 2 % n];
            if (!*w) progress |= *w = decide(p % 2, p / 2 / n, p / 2 % n);
        }
    }
    printf("%d\n", winner[0][1][2]);
}
