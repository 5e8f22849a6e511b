# Called as "generator SEED SIZE", it prints one input, always the same for the same arguments.
import random
import sys

random.seed(int(sys.argv[1]))
n = max(1, int(sys.argv[2]))
print(n)
print(*(random.randint(-(10**9), 10**9) for _ in range(n)))
