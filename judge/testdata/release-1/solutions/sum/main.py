# The reference solution. It gives the answer of any case that stores none.
input()
print(sum(map(int, input().split())))
