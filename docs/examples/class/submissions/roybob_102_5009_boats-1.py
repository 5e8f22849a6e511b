n, k = map(int, input().split())
w = set(map(int, input().split()))
print(sum(a < b and a + b <= k for a in w for b in w))
