"""Compares the sortedcontainers in a folder with a plain list, set and dictionary, on seeded steps."""

import bisect
import copy
import random
import sys

sys.path.insert(0, sys.argv[1])
import sortedcontainers  # noqa: E402
from sortedcontainers import SortedDict, SortedList, SortedSet  # noqa: E402

sortedcontainers.LOAD = 2
rng = random.Random(1)
for key in None, lambda x: -(x // 3):
    of = key or (lambda x: x)
    ours, plain = SortedList(key=key), []
    for step in range(3000):
        x, y = rng.randrange(40), rng.randrange(40)
        if rng.random() < (0.6 if step % 400 < 200 else 0.2):
            ours.add(x)
            plain = sorted(plain + [x], key=key)
        elif x % 2 and plain:
            i = rng.randrange(-len(plain), len(plain))
            assert ours.pop(i) == plain.pop(i)
        elif x in plain:
            ours.remove(x)
            plain.remove(x)
        keys = list(map(of, plain))
        assert list(ours) == plain and list(reversed(ours)) == plain[::-1] and ours == plain and len(ours) == len(plain)
        assert ours.bisect_left(y) == bisect.bisect_left(keys, of(y)) and ours.bisect(y) == bisect.bisect(keys, of(y))
        assert (y in ours) == (y in plain) and ours.count(y) == plain.count(y) and ours[x:y] == plain[x:y]
        assert y not in plain or ours.index(y) == plain.index(y)
        assert list(ours.irange(x, y, (True, False), reverse=True)) == [v for v in plain[::-1] if of(x) <= of(v) < of(y)]

ours_set, plain_set, ours_dict, plain_dict = SortedSet(), set(), SortedDict(), {}
for step in range(1000):
    x = rng.randrange(30)
    for items in ours_set, plain_set:
        (items.add if step % 3 else items.discard)(x)
    for table in ours_dict, plain_dict:
        if step % 3:
            table[x] = table.setdefault(x, 0) + step
        else:
            table.pop(x, None)
    assert list(ours_set) == sorted(plain_set) and ours_set == plain_set
    assert ours_set.bisect_left(x) == sum(v < x for v in plain_set)
    assert list(ours_set - {x}) == list(ours_set.difference([x])) == sorted(plain_set - {x})
    pairs = sorted(plain_dict.items())
    assert list(ours_dict.items()) == pairs and ours_dict.values()[:2] == [v for _, v in pairs[:2]]
    assert not pairs or ours_dict.peekitem() == pairs[-1] and ours_dict.keys()[0] == pairs[0][0]
assert list(copy.deepcopy(ours_set)) == list(ours_set) and list(ours_dict.copy().items()) == pairs
assert ours_dict.popitem(0) == pairs[0] and ours_set.pop() == max(plain_set)
