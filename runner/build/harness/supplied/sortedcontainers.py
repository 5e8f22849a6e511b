"""The classes of the sortedcontainers package, which LeetCode has, for a machine that lacks it."""

import operator
from bisect import bisect_left, bisect_right
from collections.abc import ItemsView, KeysView, MutableSet, Sequence, ValuesView
from functools import total_ordering
from itertools import accumulate, chain
from typing import Any, Callable, Iterable, Iterator, List, Optional, Tuple

Key = Optional[Callable]
LOAD = 1000  # a bucket is split at twice this length


@total_ordering
class SortedList(Sequence):
    """Its values lie in buckets, beside their keys. With no key function, the two are the same lists."""

    def __init__(self, iterable: Optional[Iterable] = None, key: Key = None) -> None:
        self.key = key
        self._fill(iterable if iterable is not None else ())

    def _fill(self, iterable: Iterable) -> None:
        values = sorted(iterable, key=self.key)
        self._values = self._keys = [values[i : i + LOAD] for i in range(0, len(values), LOAD)]
        if self.key:
            self._keys = [list(map(self.key, bucket)) for bucket in self._values]
        self._lasts = [keys[-1] for keys in self._keys]
        self._length = len(values)
        self._starts: List[int] = []

    def _offsets(self) -> List[int]:
        self._starts = self._starts or [0, *accumulate(map(len, self._values))]
        return self._starts

    def _place(self, index: int) -> Tuple[int, int]:
        if not -self._length <= index < self._length:
            raise IndexError("list index out of range")
        if -len(self._values[-1]) <= index < 0:
            return len(self._values) - 1, len(self._values[-1]) + index
        index %= self._length
        if index < len(self._values[0]):
            return 0, index
        bucket = bisect_right(self._offsets(), index) - 1
        return bucket, index - self._starts[bucket]

    def _find(self, value: Any) -> Optional[Tuple[int, int]]:
        key = self.key(value) if self.key else value
        for bucket in range(bisect_left(self._lasts, key), len(self._lasts)):
            keys = self._keys[bucket]
            for i in range(bisect_left(keys, key), len(keys)):
                if self._values[bucket][i] == value:
                    return bucket, i
                if keys[i] != key:
                    return None
        return None

    def _take(self, bucket: int, i: int) -> Any:
        value, keys = self._values[bucket].pop(i), self._keys[bucket]
        if self.key:
            del keys[i]
        if keys:
            self._lasts[bucket] = keys[-1]
        else:
            del self._values[bucket], self._lasts[bucket]
            if self.key:
                del self._keys[bucket]
        self._length, self._starts = self._length - 1, []
        return value

    def _bisect(self, search: Callable, key: Any) -> int:
        bucket = search(self._lasts, key)
        if bucket == len(self._lasts):
            return self._length
        return search(self._keys[bucket], key) + (bucket and self._offsets()[bucket])

    def add(self, value: Any) -> None:
        if not self._length:
            return self._fill([value])
        key = self.key(value) if self.key else value
        bucket = min(bisect_right(self._lasts, key), len(self._lasts) - 1)
        keys = self._keys[bucket]
        i = bisect_right(keys, key)
        keys.insert(i, key)
        if self.key:
            self._values[bucket].insert(i, value)
        self._lasts[bucket], self._length, self._starts = keys[-1], self._length + 1, []
        if len(keys) > 2 * LOAD:
            self._lasts.insert(bucket, keys[LOAD - 1])
            for buckets in (self._keys, self._values) if self.key else (self._keys,):
                buckets[bucket : bucket + 1] = buckets[bucket][:LOAD], buckets[bucket][LOAD:]

    def update(self, iterable: Iterable) -> None:
        values = list(iterable)
        if 4 * len(values) >= self._length:
            return self._fill(chain(self, values))
        for value in values:
            self.add(value)

    def discard(self, value: Any) -> None:
        place = self._find(value)
        if place:
            self._take(*place)

    def remove(self, value: Any) -> None:
        place = self._find(value)
        if not place:
            raise ValueError("%r not in list" % (value,))
        self._take(*place)

    def pop(self, index: int = -1) -> Any:
        return self._take(*self._place(index))

    def clear(self) -> None:
        self._fill(())

    def copy(self) -> "SortedList":
        return SortedList(self, self.key)

    def bisect_key_left(self, key: Any) -> int:
        return self._bisect(bisect_left, key)

    def bisect_key_right(self, key: Any) -> int:
        return self._bisect(bisect_right, key)

    def bisect_left(self, value: Any) -> int:
        return self._bisect(bisect_left, self.key(value) if self.key else value)

    def bisect_right(self, value: Any) -> int:
        return self._bisect(bisect_right, self.key(value) if self.key else value)

    bisect, bisect_key, __copy__ = bisect_right, bisect_key_right, copy

    def count(self, value: Any) -> int:
        low, high = self.bisect_left(value), self.bisect_right(value)
        return self[low:high].count(value) if self.key else high - low

    def index(self, value: Any, start: Any = None, stop: Any = None) -> int:
        start, stop, _ = slice(start, stop).indices(self._length)
        for i in range(max(start, self.bisect_left(value)), min(stop, self.bisect_right(value))):
            if self[i] == value:
                return i
        raise ValueError("%r is not in list" % (value,))

    def islice(self, start: Any = None, stop: Any = None, reverse: bool = False) -> Iterator:
        indexes = range(self._length)[start:stop]
        return map(self.__getitem__, reversed(indexes) if reverse else indexes)

    def irange_key(self, min_key: Any = None, max_key: Any = None, inclusive: Any = (True, True), reverse: bool = False) -> Iterator:
        start = None if min_key is None else self._bisect(bisect_left if inclusive[0] else bisect_right, min_key)
        stop = None if max_key is None else self._bisect(bisect_right if inclusive[1] else bisect_left, max_key)
        return self.islice(start, stop, reverse)

    def irange(self, minimum: Any = None, maximum: Any = None, inclusive: Any = (True, True), reverse: bool = False) -> Iterator:
        low, high = (self.key(end) if self.key and end is not None else end for end in (minimum, maximum))
        return self.irange_key(low, high, inclusive, reverse)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[i] for i in range(self._length)[index]]
        bucket, i = self._place(index)
        return self._values[bucket][i]

    def __delitem__(self, index: Any) -> None:
        for i in sorted(range(self._length)[index], reverse=True) if isinstance(index, slice) else [index]:
            self.pop(i)

    def __contains__(self, value: Any) -> bool:
        return self._find(value) is not None

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator:
        return chain.from_iterable(self._values)

    def __reversed__(self) -> Iterator:
        return chain.from_iterable(map(reversed, reversed(self._values)))

    def __add__(self, other: Iterable) -> "SortedList":
        return SortedList(chain(self, other), self.key)

    def __iadd__(self, other: Iterable) -> "SortedList":
        self.update(other)
        return self

    def __mul__(self, times: int) -> "SortedList":
        return SortedList(list(self) * times, self.key)

    __radd__, __rmul__ = __add__, __mul__

    def __eq__(self, other: Any) -> bool:
        return isinstance(other, Sequence) and len(self) == len(other) and all(map(operator.eq, self, other))

    def __lt__(self, other: Sequence) -> bool:
        return list(self) < list(other)

    def __repr__(self) -> str:
        return "SortedList(%r)" % list(self)


SortedKeyList = SortedListWithKey = SortedList


class Ordered:
    """Lends a set or a dictionary the searches of its list."""

    _list: SortedList

    def __getattr__(self, name: str) -> Any:
        if name.startswith(("bisect", "irange")) or name in ("index", "islice", "key"):
            return getattr(self._list, name)
        raise AttributeError("%r object has no attribute %r" % (type(self).__name__, name))

    def __iter__(self) -> Iterator:
        return iter(self._list)

    def __reversed__(self) -> Iterator:
        return reversed(self._list)


class SortedSet(Ordered, MutableSet):
    def __init__(self, iterable: Optional[Iterable] = None, key: Key = None) -> None:
        self._set = set(iterable if iterable is not None else ())
        self._list = SortedList(self._set, key)

    def _from_iterable(self, iterable: Iterable) -> "SortedSet":  # type: ignore[override]
        return SortedSet(iterable, self._list.key)

    def add(self, value: Any) -> None:
        if value not in self._set:
            self._set.add(value)
            self._list.add(value)

    def discard(self, value: Any) -> None:
        if value in self._set:
            self._set.remove(value)
            self._list.remove(value)

    def pop(self, index: int = -1) -> Any:
        value = self._list.pop(index)
        self._set.remove(value)
        return value

    def count(self, value: Any) -> int:
        return int(value in self._set)

    def update(self, *iterables: Iterable) -> "SortedSet":
        for value in chain(*iterables):
            self.add(value)
        return self

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or not hasattr(set, name):
            return super().__getattr__(name)

        def as_set(*others: Iterable) -> Any:
            result = getattr(self._set, name)(*others)
            if result is not None:
                return self._from_iterable(result) if isinstance(result, set) else result
            self._list = SortedList(self._set, self._list.key)
            return self

        return as_set

    def __getitem__(self, index: Any) -> Any:
        return self._list[index]

    def __delitem__(self, index: Any) -> None:
        self._set.difference_update(self[index] if isinstance(index, slice) else [self[index]])
        del self._list[index]

    def __contains__(self, value: Any) -> bool:
        return value in self._set

    def __len__(self) -> int:
        return len(self._set)

    def __repr__(self) -> str:
        return "SortedSet(%r)" % list(self)


class View(Sequence):
    """Lets a dictionary's view be indexed."""

    _mapping: "SortedDict"
    _of: Callable

    def __getitem__(self, index: Any) -> Any:
        keys = self._mapping._list[index]
        return list(map(self._of, keys)) if isinstance(index, slice) else self._of(keys)

    def __delitem__(self, index: Any) -> None:
        keys = self._mapping._list[index]
        for key in keys if isinstance(index, slice) else [keys]:
            del self._mapping[key]


class SortedKeysView(KeysView, View):
    def _of(self, key: Any) -> Any:
        return key


class SortedValuesView(ValuesView, View):
    def _of(self, key: Any) -> Any:
        return self._mapping[key]


class SortedItemsView(ItemsView, View):
    def _of(self, key: Any) -> Any:
        return key, self._mapping[key]


class SortedDict(Ordered, dict):
    def __init__(self, *args: Any, **items: Any) -> None:
        has_key = bool(args) and (args[0] is None or callable(args[0]))
        super().__init__(*args[has_key:], **items)
        self._list = SortedList(dict.keys(self), args[0] if has_key else None)

    def __setitem__(self, key: Any, value: Any) -> None:
        if key not in self:
            self._list.add(key)
        dict.__setitem__(self, key, value)

    def __delitem__(self, key: Any) -> None:
        dict.__delitem__(self, key)
        self._list.remove(key)

    def pop(self, key: Any, *args: Any, **named: Any) -> Any:
        if key in self:
            self._list.remove(key)
        return dict.pop(self, key, *args, *named.values())

    def popitem(self, index: int = -1) -> Tuple[Any, Any]:
        if not self:
            raise KeyError("popitem(): dictionary is empty")
        key = self._list.pop(index)
        return key, dict.pop(self, key)

    def peekitem(self, index: int = -1) -> Tuple[Any, Any]:
        key = self._list[index]
        return key, self[key]

    def setdefault(self, key: Any, default: Any = None) -> Any:
        if key not in self:
            self[key] = default
        return self[key]

    def update(self, *args: Any, **items: Any) -> None:
        for key, value in dict(*args, **items).items():
            self[key] = value

    def clear(self) -> None:
        dict.clear(self)
        self._list.clear()

    def copy(self) -> "SortedDict":
        return SortedDict(self._list.key, self.items())

    def keys(self) -> Any:
        return SortedKeysView(self)

    def values(self) -> Any:
        return SortedValuesView(self)

    def items(self) -> Any:
        return SortedItemsView(self)

    def __ior__(self, other: Any) -> "SortedDict":
        self.update(other)
        return self

    def __or__(self, other: Any) -> "SortedDict":
        return self.copy().__ior__(other)

    def __reduce__(self) -> Any:
        return SortedDict, (self._list.key, list(self.items()))

    def __repr__(self) -> str:
        return "SortedDict(%r)" % dict(self.items())
