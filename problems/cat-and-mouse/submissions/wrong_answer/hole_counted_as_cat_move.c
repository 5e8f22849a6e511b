// Wrong: the hole counts among the cat's moves, so a cat beside it never runs out of them.
#include <stdio.h>

struct { int degree, to[50]; } node[50];
int winner[50][50][2], refuted[50][50][2];

// Passes a settled position's winner on to the positions before it.
void spread(int m, int c, int turn) {
    int w = winner[m][c][turn], mover = turn ? m : c;
    for (int i = 0; i < node[mover].degree; i++) {
        int from = node[mover].to[i], pm = turn ? from : m, pc = turn ? c : from;
        if (pm == 0 || pc == 0 || pm == pc || winner[pm][pc][!turn]) continue;
        if (w == 2 - turn || ++refuted[pm][pc][!turn] == node[from].degree) {
            winner[pm][pc][!turn] = w;
            spread(pm, pc, !turn);
        }
    }
}

int main(void) {
    int n;
    scanf("%d", &n);
    for (int u = 0; u < n && scanf("%d", &node[u].degree); u++)
        for (int i = 0; i < node[u].degree; i++) scanf("%d", node[u].to + i);
    for (int c = 1; c < n; c++)
        for (int turn = 0; turn < 2; turn++) {
            winner[0][c][turn] = 1, spread(0, c, turn);
            winner[c][c][turn] = 2, spread(c, c, turn);
        }
    printf("%d\n", winner[1][2][0]);
}
