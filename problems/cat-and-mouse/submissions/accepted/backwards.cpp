// Works backwards from the final positions, once for each player.
#include <array>
#include <cstdio>
#include <vector>

std::vector<std::vector<int>> graph;

// The player is 0 for the mouse and 1 for the cat.
bool wins(int player) {
    const int n = graph.size();
    int needed[50][50][2]; // winning moves still to be found
    std::vector<std::array<int, 3>> won;
    for (int c = 1; c < n; c++)
        for (int turn : {0, 1}) {
            for (int m = 0; m < n; m++) {
                int moves = 0;
                for (int to : graph[turn ? c : m]) moves += to != 0 || turn == 0;
                needed[m][c][turn] = m == 0 || m == c ? -1 : turn == player ? 1 : moves;
            }
            won.push_back({player ? c : 0, c, turn});
        }
    while (!won.empty()) {
        auto [m, c, turn] = won.back();
        won.pop_back();
        if (m == 1 && c == 2 && turn == 0) return true;
        for (int from : graph[turn ? m : c]) {
            int pm = turn ? from : m, pc = turn ? c : from;
            if (pc != 0 && --needed[pm][pc][!turn] == 0) won.push_back({pm, pc, !turn});
        }
    }
    return false;
}

int next() {
    int v;
    return std::scanf("%d", &v) == 1 ? v : 0;
}

int main() {
    graph.resize(next());
    for (auto &around : graph) {
        around.resize(next());
        for (int &v : around) v = next();
    }
    std::printf("%d\n", wins(0) ? 1 : wins(1) ? 2 : 0);
}
