"""The drivers of LeetCode's special problems; see special.go.

Each gets the source's module and the examples' values, and gives what the examples show as the output.
"""

import copy
import functools
from types import SimpleNamespace
from typing import Any, Callable, Dict, List

Source = Any
Tree = Any


class Broken(Exception):
    """A rule of the problem was broken. As a result it is a wrong answer, which shows the reason."""

    def __repr__(self) -> str:
        return self.args[0].replace(" ", "-")


def require(holds: bool, reason: str) -> None:
    if not holds:
        raise Broken(reason)


def limited(function: Callable, most: int) -> Callable:
    calls = iter(range(most))

    def counted(*args: Any) -> Any:
        require(next(calls, None) is not None, "more than %d calls" % most)
        return function(*args)

    return counted


def item(items: List, index: int) -> Any:
    require(0 <= index < len(items), "index out of range")
    return items[index]


def nodes_of(root: Tree) -> List[Tree]:
    """Gives those of a binary or an N-ary tree, in level order."""
    nodes = [root] if root else []
    for node in nodes:
        nodes += filter(None, node.children if hasattr(node, "children") else (node.left, node.right))
    return nodes


def ring(head: Tree, link: str, length: int) -> List[Tree]:
    """Gives the nodes of a circular list, which must have that length."""
    nodes: List[Tree] = []
    node = head
    while node is not None and len(nodes) < length:
        nodes.append(node)
        node = getattr(node, link)
    require(node is head and len(set(map(id, nodes))) == length, "not a ring of %d nodes" % length)
    return nodes


class Point:
    def __init__(self, x: int, y: int) -> None:
        self.x, self.y = x, y


class Interval:
    def __init__(self, start: Any = None, end: Any = None) -> None:
        self.start, self.end = start, end


class Employee:
    def __init__(self, id: int, importance: int, subordinates: List[int]) -> None:
        self.id, self.importance, self.subordinates = id, importance, subordinates


class RingNode:
    def __init__(self, val: Any = None, next: Tree = None) -> None:
        self.val, self.next = val, next


class BinaryNode:
    def __init__(self, val: int = 0, left: Tree = None, right: Tree = None) -> None:
        self.val, self.left, self.right, self.parent = val, left, right, None


SUPPLIED: Dict[str, Dict[str, type]] = {
    "leetcode_countShips": {"Point": Point},
    "leetcode_employeeFreeTime": {"Interval": Interval},
    "leetcode_getImportance": {"Employee": Employee},
    "leetcode_inorderSuccessor": {"Node": BinaryNode},
    "leetcode_insert": {"Node": RingNode},
    "leetcode_treeToDoublyList": {"Node": BinaryNode},
}


def guessNumber(source: Source, n: int, pick: int) -> Any:
    source.guess = lambda number: (number < pick) - (number > pick)
    return source.Solution().guessNumber(n)


def firstBadVersion(source: Source, n: int, bad: int) -> Any:
    source.isBadVersion = lambda version: version >= bad
    return source.Solution().firstBadVersion(n)


def search(source: Source, secret: List[int], target: int) -> Any:
    reader = SimpleNamespace(get=lambda index: secret[index] if 0 <= index < len(secret) else 2**31 - 1)
    return source.Solution().search(reader, target)


def findInMountainArray(source: Source, values: List[int], target: int) -> Any:
    mountain = SimpleNamespace(get=limited(functools.partial(item, values), 100), length=values.__len__)
    return source.Solution().findInMountainArray(target, mountain)


def leftMostColumnWithOne(source: Source, rows: List[List[int]]) -> Any:
    get = limited(lambda row, column: item(item(rows, row), column), 1000)
    matrix = SimpleNamespace(get=get, dimensions=lambda: [len(rows), len(rows[0])])
    return source.Solution().leftMostColumnWithOne(matrix)


def countShips(source: Source, ships: List[List[int]], top_right: List[int], bottom_left: List[int]) -> Any:
    def has_ships(high: Point, low: Point) -> bool:
        return any(low.x <= x <= high.x and low.y <= y <= high.y for x, y in ships)

    sea = SimpleNamespace(hasShips=limited(has_ships, 400))
    return source.Solution().countShips(sea, Point(*top_right), Point(*bottom_left))


def crawl(source: Source, urls: List[str], edges: List[List[int]], start: str) -> Any:
    parser = SimpleNamespace(getUrls=lambda url: [urls[to] for at, to in edges if urls[at] == url])
    return source.Solution().crawl(start, parser)


def printLinkedListInReverse(source: Source, values: List[int]) -> Any:
    printed: List[int] = []

    class ImmutableListNode:
        def __init__(self, index: int) -> None:
            self.printValue = lambda: printed.append(values[index])
            self.getNext = lambda: nodes[index + 1]

    nodes = [*map(ImmutableListNode, range(len(values))), None]
    source.Solution().printLinkedListInReverse(nodes[0])
    return printed


def getImportance(source: Source, employees: List[Any], id: int) -> Any:
    def plain(nested: Any) -> Any:
        return nested.getInteger() if nested.isInteger() else [plain(one) for one in nested.getList()]

    return source.Solution().getImportance([Employee(*plain(one)) for one in employees], id)


def employeeFreeTime(source: Source, schedule: List[List[List[int]]]) -> Any:
    free = source.Solution().employeeFreeTime([[Interval(*busy) for busy in row] for row in schedule])
    return [[one.start, one.end] for one in free] if isinstance(free, list) else free


def treeToDoublyList(source: Source, root: Tree) -> Any:
    count = len(nodes_of(root))
    nodes = ring(source.Solution().treeToDoublyList(root), "right", count)
    require(all(node.right.left is node for node in nodes), "a left link is wrong")
    return [node.val for node in nodes]


def inorderSuccessor(source: Source, root: Tree, node: Tree) -> Any:
    root.parent = None
    for parent in nodes_of(root):
        for child in parent.left, parent.right:
            if child:
                child.parent = parent
    return source.Solution().inorderSuccessor(node)


def insert(source: Source, values: List[int], value: int) -> Any:
    nodes = [RingNode(one) for one in values]
    for before, after in zip(nodes, nodes[1:] + nodes[:1]):
        before.next = after
    head = source.Solution().insert(nodes[0] if nodes else None, value)
    return [node.val for node in ring(head, "next", len(values) + 1)]


def getTargetCopy(source: Source, root: Tree, target: Tree) -> Any:
    clone = copy.deepcopy(root)
    clones = nodes_of(clone)
    found = source.Solution().getTargetCopy(root, clone, target)
    require(found is None or found in clones, "not a node of the clone")
    return found


def cloneTree(source: Source, root: Tree) -> Any:
    originals = nodes_of(root)
    clone = source.Solution().cloneTree(root)
    seen, waiting = set(map(id, originals)), [clone] if clone else []
    for node in waiting:
        require(id(node) not in seen, "a node is not a copy")
        seen.add(id(node))
        waiting += node.children or ()
    return clone


def encodeNary(source: Source, root: Tree) -> Any:
    binary = source.Codec().encode(root)
    require(binary is None or hasattr(binary, "left"), "encode gave no TreeNode")
    return source.Codec().decode(binary)


def encodeURL(source: Source, url: str) -> Any:
    codec = source.Codec()
    return codec.decode(codec.encode(url))


def serialize(source: Source, root: Tree) -> Any:
    text = source.Codec().serialize(root)
    require(isinstance(text, str), "serialize gave no str")
    return source.Codec().deserialize(text)


serializeNary = serialize


def driver(name: str, source: Source) -> Callable:
    drive = globals()[name.partition("_")[2]]

    def call(*args: Any) -> Any:
        try:
            return drive(source, *args)
        except Broken as broken:
            return broken

    return call
