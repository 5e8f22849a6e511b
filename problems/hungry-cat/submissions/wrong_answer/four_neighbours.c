// Wrong: the cat does not look along the diagonals.
#include <stdio.h>

int main(void) {
    int grid[36] = {0}, r, c, rounds = 0;
    for (int i = 0; i < 16; i++) scanf("%d", &grid[7 + i / 4 * 6 + i % 4]);
    scanf("%d %d", &r, &c);
    for (int *cat = &grid[7 + r * 6 + c];; rounds++) {
        int *around[] = {cat - 6, cat - 1, cat + 1, cat + 6}, ties = 0;
        cat = around[0];
        for (int i = 1; i < 4; i++)
            if (*around[i] > *cat) cat = around[i];
        for (int i = 0; i < 4; i++) ties += *around[i] == *cat;
        if (ties > 1) break;
        --*cat;
    }
    printf("%d\n", rounds);
}
