# Wrong: nothing notices a repeated position, so on a draw the recursion never returns.
graph = [list(map(int, input().split()))[1:] for _ in range(int(input()))]


def play(mouse, cat, turn):
    if mouse == 0:
        return 1
    if mouse == cat:
        return 2
    if turn == 1:
        return 1 if any(play(to, cat, 2) == 1 for to in graph[mouse]) else 2
    return 2 if any(play(mouse, to, 1) == 2 for to in graph[cat] if to) else 1


print(play(1, 2, 1))
