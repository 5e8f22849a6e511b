// Wrong: a draw by repetition is remembered, though it held only for the path that led to it.
#include <stdio.h>

int moves[50][50], count[50];
struct { char visited, result; } memo[3][50][50];

int play(int me, int mouse, int cat) {
    if (cat == 0 || mouse == 0) return 1; // the cat forfeits by entering the hole
    if (cat == mouse) return 2;
    if (memo[me][mouse][cat].visited) return memo[me][mouse][cat].result;
    memo[me][mouse][cat].visited = 1;
    int you = 3 - me, result = you, here = me == 1 ? mouse : cat;
    for (int i = 0; i < count[here]; i++) {
        int after = me == 1 ? play(you, moves[here][i], cat) : play(you, mouse, moves[here][i]);
        if (after != you) result = after;
        if (after == me) break;
    }
    return memo[me][mouse][cat].result = result;
}

int next(void) { int v; scanf("%d", &v); return v; }

int main(void) {
    for (int u = 0, n = next(); u < n; u++)
        for (int degree = next(); count[u] < degree;) moves[u][count[u]++] = next();
    printf("%d\n", play(1, 1, 2));
}
