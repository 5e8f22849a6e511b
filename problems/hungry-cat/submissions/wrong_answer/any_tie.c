// Wrong: any two occupied houses with equal counts frustrate the cat, not only the fullest.
#include <stdio.h>

int v[18];

int choose(int cat) {
    int seen = 0, fullest = -1;
    for (int i = 0; i < 16; i++) {
        int dr = i / 4 - cat / 4, dc = i % 4 - cat % 4;
        if (i == cat || dr * dr + dc * dc > 2 || v[i] == 0) continue;
        if (seen & 1 << v[i]) return -1;
        if (1 << v[i] > seen) fullest = i;
        seen |= 1 << v[i];
    }
    return fullest;
}

int main(void) {
    int rounds = 0;
    for (int *p = v; p < v + 18; p++) scanf("%d", p);
    for (int cat = choose(4 * v[16] + v[17]); cat >= 0; cat = choose(cat)) v[cat]--, rounds++;
    printf("%d\n", rounds);
}
