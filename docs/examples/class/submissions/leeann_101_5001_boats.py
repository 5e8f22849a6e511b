n, k = map(int, input().split())
w = sorted(map(int, input().split()))
pairs, i, j = 0, 0, n - 1
while i < j:
    if w[i] + w[j] <= k:
        pairs += j - i
        i += 1
    else:
        j -= 1
print(pairs)
