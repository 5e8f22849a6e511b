// Wrong: Santa moves before the elves.
#include <stdio.h>

char edge[100][100], wins[100][100]; // wins: by elf and Santa, Santa to move
int exits[100][100];

void santa_wins(int elf, int santa) {
    if (wins[elf][santa]) return;
    wins[elf][santa] = 1;
    for (int e = 0; e < 100; e++) {
        if (!edge[e][elf] || --exits[e][santa]) continue;
        for (int s = 0; s < 100; s++)
            if (edge[s][santa]) santa_wins(e, s);
    }
}

int main(void) {
    int count, u, v, at[101];
    scanf("%d", &count);
    while (count-- && scanf("%d %d", &u, &v)) {
        edge[u][v] = edge[v][u] = 1;
        for (int s = 0; s < 100; s++) exits[u][s]++, exits[v][s]++;
    }
    for (int i = 0; i < 100 * 100; i++)
        if (i / 100 == i % 100 || edge[i / 100][i % 100]) santa_wins(i / 100, i % 100);
    scanf("%d", &count);
    for (u = 0; u <= count; u++) scanf("%d", at + u);
    for (u = 0; u < count && !wins[at[u]][at[count]];) u++;
    printf("%d\n", u < count ? count : 0);
}
