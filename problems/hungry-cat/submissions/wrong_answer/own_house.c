// Wrong: the cat counts the mice in its own house too.
#include <stdio.h>

int grid[4][4], row, col;

int eat(void) {
    int most = 0, tied = 1, r0 = row, c0 = col;
    for (int r = r0 - 1; r <= r0 + 1; r++)
        for (int c = c0 - 1; c <= c0 + 1; c++)
            if (r >= 0 && r < 4 && c >= 0 && c < 4 && grid[r][c] >= most)
                tied = grid[r][c] == most, most = grid[r][c], row = r, col = c;
    grid[row][col]--;
    return !tied;
}

int main(void) {
    for (int r = 0; r < 4; r++)
        for (int c = 0; c < 4; c++) scanf("%d", &grid[r][c]);
    scanf("%d %d", &row, &col);
    int rounds = 0;
    while (eat()) rounds++;
    printf("%d\n", rounds);
}
