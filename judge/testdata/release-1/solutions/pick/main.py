# The reference solution.
input()
values = list(map(int, input().split()))
print(values.index(max(values)) + 1)
