# Plays the game on a dictionary, so that houses off the grid are simply absent.
mice = {(r, c): int(count) for r in range(4) for c, count in enumerate(input().split())}
row, col = map(int, input().split())
rounds = 0
while True:
    around = [(r, c) for r, c in mice if max(abs(r - row), abs(c - col)) == 1]
    *_, second, fullest = sorted(around, key=mice.get)
    if mice[second] == mice[fullest]:
        break
    row, col = fullest
    mice[fullest] -= 1
    rounds += 1
print(rounds)
