// Wrong: a position still being explored is taken for an escape, and what follows from that is remembered.
#include <stdio.h>

enum { UNSEEN, ESCAPES, CAUGHT };
int degree[100], graph[100][100];
char memo[100][100];

int caught(int elf, int santa) {
    if (elf == santa) return 1;
    if (memo[elf][santa] != UNSEEN) return memo[elf][santa] == CAUGHT;
    memo[elf][santa] = ESCAPES;
    for (int i = 0; i < degree[elf]; i++) {
        int to = graph[elf][i], lost = to == santa;
        for (int j = 0; j < degree[santa] && !lost; j++) lost = caught(to, graph[santa][j]);
        if (!lost) return 0;
    }
    memo[elf][santa] = CAUGHT;
    return 1;
}

int main(void) {
    int m, u, v, k, elves[100], santa, any = 0;
    for (scanf("%d", &m); m--;) {
        scanf("%d %d", &u, &v);
        graph[u][degree[u]++] = v;
        graph[v][degree[v]++] = u;
    }
    scanf("%d", &k);
    for (int i = 0; i < k; i++) scanf("%d", &elves[i]);
    scanf("%d", &santa);
    for (int i = 0; i < k; i++) any |= caught(elves[i], santa);
    printf("%d\n", any ? k : 0);
}
