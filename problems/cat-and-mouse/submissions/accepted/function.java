// Works backwards from the final positions, depth first.
class Solution {
    private int[][] graph;
    private int[][][] winner, refuted;

    public int catMouseGame(int[][] graph) {
        int n = graph.length;
        this.graph = graph;
        winner = new int[2][n][n];
        refuted = new int[2][n][n];
        Deque<int[]> settled = new ArrayDeque<>();
        for (int i = 2; i < 2 * n; i++) {
            int turn = i % 2, cat = i / 2;
            winner[turn][0][cat] = 1;
            winner[turn][cat][cat] = 2;
            settled.addAll(List.of(new int[] {turn, 0, cat}, new int[] {turn, cat, cat}));
        }
        while (!settled.isEmpty()) {
            int[] after = settled.pop();
            int mover = 1 - after[0], result = winner[after[0]][after[1]][after[2]];
            for (int from : graph[after[1 + mover]]) {
                int[] before = {mover, after[1], after[2]};
                before[1 + mover] = from;
                if (settles(mover, before[1], before[2], result)) settled.push(before);
            }
        }
        return winner[0][1][2];
    }

    // Notes that a move from the position leads to result.
    private boolean settles(int turn, int mouse, int cat, int result) {
        if (cat == 0 || winner[turn][mouse][cat] != 0) return false;
        int moves = 0;
        for (int to : graph[turn == 0 ? mouse : cat]) if (turn == 0 || to != 0) moves++;
        if (result != turn + 1 && ++refuted[turn][mouse][cat] < moves) return false;
        winner[turn][mouse][cat] = result;
        return true;
    }
}
