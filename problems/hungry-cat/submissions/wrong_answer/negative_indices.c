// Wrong: row or column -1 is taken for the last one, as a Python list takes it.
#include <stdio.h>

int main(void) {
    int grid[4][4], row, col, rounds = -1, tied;
    for (int i = 0; i < 16; i++) scanf("%d", &grid[i / 4][i % 4]);
    scanf("%d %d", &row, &col);
    do {
        int most = 0, top = row - 1, left = col - 1;
        tied = 1;
        for (int d = 0; d < 9; d++) {
            int r = top + d / 3, c = left + d % 3, mice = grid[r & 3][c & 3];
            if (d == 4 || r > 3 || c > 3 || mice < most) continue;
            tied = mice == most, most = mice, row = r & 3, col = c & 3;
        }
        grid[row][col]--;
        rounds++;
    } while (!tied);
    printf("%d\n", rounds);
}
