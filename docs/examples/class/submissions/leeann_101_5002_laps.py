input()
times = list(map(int, input().split()))
print(times.index(min(times)) + 1)
