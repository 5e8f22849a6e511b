// Wrong: an elf may stand still.
#include <stdio.h>

int m, k, from[1000], to[1000], start[101];
char lost[100][100]; // by elf and Santa, the elf to move

// Returns whether the elf turns out to be lost against one more Santa.
int sweep(int elf) {
    char safe[100] = {0}, changed = 0;
    for (int i = -1; i < 2 * m; i++) {
        if (i >= 0 && from[i] != elf) continue;
        int goal = i < 0 ? elf : to[i];
        char deadly[100] = {0};
        for (int j = 0; j < 2 * m; j++) deadly[from[j]] |= to[j] == goal || lost[goal][to[j]];
        for (int s = 0; s < 100; s++) safe[s] |= s != goal && !deadly[s];
    }
    for (int s = 0; s < 100; s++)
        if (!safe[s] && !lost[elf][s]) changed = lost[elf][s] = 1;
    return changed;
}

int main(void) {
    scanf("%d", &m);
    for (int i = 0; i < m; i++) scanf("%d %d", from + i, to + i), from[m + i] = to[i], to[m + i] = from[i];
    scanf("%d", &k);
    for (int i = 0; i <= k; i++) scanf("%d", start + i);
    int changed, answer = 0;
    do {
        changed = 0;
        for (int elf = 0; elf < 100; elf++) changed |= sweep(elf);
    } while (changed);
    for (int i = 0; i < k; i++) answer = lost[start[i]][start[k]] ? k : answer;
    printf("%d\n", answer);
}
