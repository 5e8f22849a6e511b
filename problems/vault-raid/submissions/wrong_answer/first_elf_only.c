// Wrong: if the first elf gets away, all are taken to.
#include <stdio.h>

int head[100], later[1001], node[1001], arcs;
char doomed[100][100];
#define EACH(v, u) for (int a##v = head[u], v; v = node[a##v], a##v; a##v = later[a##v])

int cornered(int elf, int santa) {
    EACH(e, elf) {
        int caught = e == santa;
        EACH(s, santa) caught |= s == e || doomed[e][s];
        if (!caught) return 0;
    }
    return 1;
}

int main(void) {
    int m, ends[2], k, first, santa, total = 0, before = -1;
    for (scanf("%d", &m); m > 0; m--) {
        scanf("%d %d", ends, ends + 1);
        for (int i = 0; i < 2; i++) node[++arcs] = ends[!i], later[arcs] = head[ends[i]], head[ends[i]] = arcs;
    }
    scanf("%d %d", &k, &first);
    while (scanf("%d", &santa) == 1) continue; // Santa's is the last number
    while (total > before) {
        before = total;
        for (int e = 0; e < 100; e++)
            for (int s = 0; s < 100; s++)
                if (!doomed[e][s]) total += doomed[e][s] = cornered(e, s);
    }
    printf("%d\n", k * doomed[first][santa]);
}
