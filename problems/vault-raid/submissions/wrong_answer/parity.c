// Wrong: Santa is taken to win just when some elf is an even distance from him.
#include <stdio.h>

int main(void) {
    int m, k, santa, u[500], v[500], elves[100], distance[100] = {0}, even = 0;
    scanf("%d", &m);
    for (int i = 0; i < m; i++) scanf("%d %d", &u[i], &v[i]);
    scanf("%d", &k);
    for (int i = 0; i < k; i++) scanf("%d", &elves[i]);
    scanf("%d", &santa);
    distance[santa] = 1; // counted from 1, so that 0 is "not reached"
    for (int d = 1; d < 100; d++)
        for (int i = 0; i < m; i++) {
            if (distance[u[i]] == d && !distance[v[i]]) distance[v[i]] = d + 1;
            if (distance[v[i]] == d && !distance[u[i]]) distance[u[i]] = d + 1;
        }
    for (int i = 0; i < k; i++) even |= distance[elves[i]] % 2;
    printf("%d\n", even * k);
}
