count, limit = map(int, input().split())
mass = sorted(map(int, input().split()))
total, lo, hi = 0, 0, count - 1
while lo < hi:
    if mass[lo] + mass[hi] <= limit:
        total += hi - lo
        lo += 1
    else:
        hi -= 1
print(total)
