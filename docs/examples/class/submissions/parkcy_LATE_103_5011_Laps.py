input()
times = input().split()
print(times.index(min(times)) + 1)
