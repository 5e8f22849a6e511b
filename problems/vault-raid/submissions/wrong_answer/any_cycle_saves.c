// Wrong: the elves are taken to escape just when the graph has a cycle.
#include <stdio.h>

int main(void) {
    int m, k, label, largest = 0;
    scanf("%d", &m);
    for (int i = 0; i < 2 * m; i++) {
        scanf("%d", &label);
        if (label > largest) largest = label;
    }
    scanf("%d", &k);
    printf("%d\n", m == largest ? k : 0);
}
