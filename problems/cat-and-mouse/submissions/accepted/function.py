# Works backwards from the final positions; what is never settled is a draw.
class Solution:
    def catMouseGame(self, graph: List[List[int]]) -> int:
        MOUSE, CAT = 1, 2
        cat_moves = [[v for v in around if v] for around in graph]
        winner = {}
        for c in range(1, len(graph)):
            for turn in MOUSE, CAT:
                winner[0, c, turn], winner[c, c, turn] = MOUSE, CAT
        refuted = defaultdict(int)
        queue = deque(winner)
        while queue:
            m, c, turn = position = queue.popleft()
            if turn == CAT:
                parents = [((v, c, MOUSE), len(graph[v])) for v in graph[m]]
            else:
                parents = [((m, v, CAT), len(cat_moves[v])) for v in cat_moves[c]]
            for parent, moves in parents:
                if parent not in winner:
                    refuted[parent] += 1
                    if winner[position] != turn or refuted[parent] == moves:
                        winner[parent] = winner[position]
                        queue.append(parent)
        return winner.get((1, 2, MOUSE), 0)
