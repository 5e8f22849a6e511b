// Wrong: counts the elves that could be caught alone, forgetting that a catch makes Santa faster.
#include <stdio.h>
#include <string.h>

int v[1103], *edges = v + 1;
char escapes[100][100], safe[100][100], kept[100][100];

int main(void) {
    int read = 0;
    while (scanf("%d", v + read) == 1) read++;
    int arcs = 2 * v[0], santa = v[read - 1], caught = 0;
    memset(kept, 1, sizeof kept);
    do {
        memcpy(escapes, kept, sizeof kept);
        memset(kept, 0, sizeof kept);
        memset(safe, 1, sizeof safe);
        for (int a = 0; a < arcs; a++)
            for (int e = 0; e < 100; e++) safe[e][edges[a]] &= e != edges[a] && escapes[e][edges[a ^ 1]];
        for (int a = 0; a < arcs; a++)
            for (int s = 0; s < 100; s++) kept[edges[a]][s] |= s != edges[a] && safe[edges[a ^ 1]][s];
    } while (memcmp(kept, escapes, sizeof kept));
    for (int i = arcs + 2; i < read - 1; i++) caught += !escapes[v[i]][santa];
    printf("%d\n", caught);
}
