// Wrong: Santa may stand still.
#include <stdio.h>

typedef unsigned __int128 set;
#define ONLY(v) ((set)1 << (v))
set around[100], lost[100]; // lost[santa]: the nodes where an elf about to move is doomed

int next(void) { int v; scanf("%d", &v); return v; }

int main(void) {
    for (int m = next(); m--;) { int u = next(), v = next(); around[u] |= ONLY(v), around[v] |= ONLY(u); }
    for (int pass = 1; pass--;)
        for (int s = 0; s < 100; s++) {
            set deadly = ONLY(s) | around[s] | lost[s];
            for (int t = 0; t < 100; t++) deadly |= around[s] & ONLY(t) ? lost[t] : 0;
            for (int e = 0; e < 100; e++)
                if (!(around[e] & ~deadly) && !(lost[s] & ONLY(e))) lost[s] |= ONLY(e), pass = 1;
        }
    set elves = 0;
    int k = next();
    for (int i = 0; i < k; i++) elves |= ONLY(next());
    printf("%d\n", lost[next()] & elves ? k : 0);
}
