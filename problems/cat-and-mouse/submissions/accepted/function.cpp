// Finds where the mouse can force its way home, then where it can stay free for ever.
class Solution {
    using Nodes = bitset<50>;

    // Returns whether the start is good for the mouse once the sets stop changing.
    bool good(vector<vector<int>>& graph, Nodes initial) {
        vector<Nodes> now(graph.size(), initial), before; // by the cat's node
        while (now != before) {
            before = now;
            for (size_t cat = 1; cat < graph.size(); cat++) {
                Nodes goals = Nodes().set().reset(cat);
                for (int to : graph[cat])
                    if (to != 0) goals &= before[to] & ~Nodes().set(to);
                goals.set(0);
                for (size_t mouse = 1; mouse < graph.size(); mouse++)
                    now[cat][mouse] = any_of(graph[mouse].begin(), graph[mouse].end(),
                                             [&](int to) { return goals.test(to); });
            }
        }
        return now[2][1];
    }

public:
    int catMouseGame(vector<vector<int>>& graph) {
        return good(graph, Nodes()) ? 1 : good(graph, Nodes().set()) ? 0 : 2;
    }
};
