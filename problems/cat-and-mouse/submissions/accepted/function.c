// Settles positions with the mouse to move until no more can be. Gains are the mouse's.
int catMouseGame(int** graph, int graphSize, int* graphColSize) {
    int gain[50][50] = {{0}};
    for (bool changed = true; changed;) {
        changed = false;
        for (int m = 1; m < graphSize; m++)
            for (int c = 1; c < graphSize; c++) {
                if (gain[m][c]) continue;
                int best = -1;
                for (int i = 0; i < graphColSize[m] && m != c; i++) {
                    int to = graph[m][i], worst = to == c ? -1 : 1;
                    for (int j = 0; j < graphColSize[c] && to != 0; j++)
                        if (graph[c][j] != 0 && gain[to][graph[c][j]] < worst) worst = gain[to][graph[c][j]];
                    if (worst > best) best = worst;
                }
                gain[m][c] = best;
                changed |= best != 0;
            }
    }
    return gain[1][2] < 0 ? 2 : gain[1][2];
}
