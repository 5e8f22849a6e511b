// Wrong: a game that lasts 2n moves is called a draw.
#include <stdio.h>

int n, degree[50], graph[50][50];
char memo[100][50][50]; // the result plus one

int play(int moves, int mouse, int cat) {
    if (mouse == 0 || mouse == cat) return mouse ? 2 : 1;
    if (moves == 2 * n) return 0;
    char *known = &memo[moves][mouse][cat];
    if (*known) return *known - 1;
    int me = 1 + moves % 2, at = me == 1 ? mouse : cat, best = 3 - me;
    for (int *to = graph[at]; to < graph[at] + degree[at] && best != me; to++) {
        int result = me == 1 ? play(moves + 1, *to, cat) : *to ? play(moves + 1, mouse, *to) : 1;
        if (result != 3 - me) best = result;
    }
    *known = best + 1;
    return best;
}

int main(void) {
    scanf("%d", &n);
    for (int u = 0; u < n; u++) {
        scanf("%d", &degree[u]);
        for (int i = 0; i < degree[u]; i++) scanf("%d", &graph[u][i]);
    }
    printf("%d\n", play(0, 1, 2));
}
