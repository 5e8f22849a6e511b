n, k = map(int, input().split())
w = list(map(int, input().split()))
print(sum(a + b < k for i, a in enumerate(w) for b in w[:i]))
