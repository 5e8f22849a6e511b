#!/usr/bin/env python3
"""An input validator, made from a description of the input. It exits with 42 if stdin is valid."""

import json
import math
import re
import sys
from typing import Any, Dict, List, NoReturn, Optional, Set, Tuple

Edges = List[Tuple[int, int]]
INTEGER = re.compile(r"0|-?[1-9][0-9]{0,18}")
DECIMAL = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.([0-9]+))?")
JSON_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"[^ ]*|[^ ]*')
CONTROL = re.compile(r"[\x00-\x1f\x7f]")


class Input:
    """Reads values that one space separates, on lines that each end with LF."""

    def __init__(self, text: str) -> None:
        self.lines = text.split("\n")
        self.number = 0
        self.line = ""
        self.at = 0
        self.started = False

    def reject(self, reason: str) -> NoReturn:
        print("line %d: %s" % (self.number, reason), file=sys.stderr)
        sys.exit(43)

    def peek(self) -> Optional[str]:
        return self.lines[self.number] if self.number < len(self.lines) - 1 else None

    def begin(self) -> None:
        line = self.peek()
        self.number += 1
        if line is None:
            self.reject("want a line, with a line break at its end")
        self.line, self.at, self.started = line, 0, False

    def end(self) -> None:
        if self.at < len(self.line):
            self.reject("want the end of the line")

    def finish(self) -> None:
        if self.lines[self.number:] != [""]:
            self.number += 1
            self.reject("want the end of the input")

    def token(self, name: str, form: str = "") -> str:
        start = self.at + self.started
        if form == "line":
            end = len(self.line)
        elif form == "json":
            found = JSON_TOKEN.match(self.line, start)
            end = found.end() if found else start
        else:
            end = self.line.find(" ", start)
            end = len(self.line) if end < 0 else end
        if end < start or end == start and form != "line":
            self.reject("want %s, after one space" % name)
        self.at, self.started = end, True
        return self.line[start:end]

    def literal(self, text: str) -> None:
        if self.token(text) != text:
            self.reject("want " + text)

    def integer(self, name: str, nulls: str = "") -> int:
        token = self.token(name)
        while token == "null" and nulls == "skip":
            token = self.token(name)
        if token == "null" and nulls == "allow":
            return 0
        if not INTEGER.fullmatch(token) or not -2**63 <= int(token) < 2**63:
            self.reject("want an integer for " + name)
        return int(token)

    def nodes(self, name: str) -> int:
        items = self.integer(name)
        return items - self.line[self.at:].split()[:max(0, items)].count("null")

    def search_tree(self, name: str, constraint: str) -> int:
        items = self.integer(name)
        nodes = self.line[self.at:].split()[:max(0, items)]
        places = [(-float("inf"), float("inf"))]
        for (low, high), node in zip(places, nodes):
            if re.fullmatch("-?[0-9]+", node):
                if not low < int(node) < high:
                    self.reject("a node is on the wrong side of one above it, which breaks " + constraint)
                places += [(low, int(node)), (int(node), high)]
        return items - nodes.count("null")

    def decimal(self, name: str, decimals: int) -> float:
        found = DECIMAL.fullmatch(self.token(name))
        if not found or len(found.group(1) or "") > decimals:
            self.reject("want a number with at most %d decimals for %s" % (decimals, name))
        return float(found.group(0))

    def word(self, name: str, form: str) -> str:
        token = self.token(name, form)
        if CONTROL.search(token):
            self.reject("want visible text for " + name)
        return token

    def json(self, name: str, *types: type) -> Any:
        value = json.loads(self.token(name, "json"))
        if type(value) not in types:
            self.reject("%s has the wrong type" % name)
        return value

    def choose(self, *forms: Tuple[List[Optional[str]], bool]) -> int:
        """A form lists the literals that its line starts with, with None for a value, and says whether more may follow."""
        line = self.peek()
        tokens = line.split(" ") if line else []
        for counts in (True, False):
            for i, (start, goes_on) in enumerate(forms):
                fits = all(text is None or tokens[j:j + 1] == [text] for j, text in enumerate(start))
                if fits and (len(tokens) == len(start) or goes_on and len(tokens) > len(start) or not counts and start):
                    return i
        self.number += 1
        self.reject("this line has none of the forms that it may have")


def divide(a: int, b: int) -> int:
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def remainder(a: int, b: int) -> int:
    return a - divide(a, b) * b


def power(a: int, b: int) -> int:
    if b < 0:
        raise ArithmeticError("a negative power")
    return a ** min(b, 64 + b % 2)


def prime(n: int) -> bool:
    bases = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)  # enough for 64 bits
    if n < 2 or any(n % base == 0 for base in bases):
        return n in bases
    twos = ((n - 1) & (1 - n)).bit_length() - 1
    odd = (n - 1) >> twos
    return all(pow(base, odd, n) == 1 or any(pow(base, odd << i, n) == n - 1 for i in range(twos)) for base in bases)


def item(kept: List[Any], *places: Tuple[int, int]) -> Any:
    """Returns a value of the last list in kept. A place is an index from 1, and the length there."""
    offset = 0
    for index, count in places:
        if not 1 <= index <= count:
            raise IndexError("an index is outside its list")
        offset = offset * count + index - 1
    return kept[offset - math.prod(count for _, count in places)]


def reached(edges: Edges, source: int) -> Set[int]:
    following: Dict[int, List[int]] = {}
    for u, v in edges:
        following.setdefault(u, []).append(v)
    seen, stack = {source}, [source]
    while stack:
        for node in following.pop(stack.pop(), []):
            seen.add(node)
            stack.append(node)
    return seen


def connected(edges: Edges, first: int, last: int) -> bool:
    return len(reached(edges + [(v, u) for u, v in edges], first)) == last - first + 1


def tree(edges: Edges, first: int, last: int) -> bool:
    return len(edges) == last - first and connected(edges, first, last)


def reaches(edges: Edges, source: int, target: int) -> bool:
    return target in reached(edges, source)


def dag(edges: Edges) -> bool:
    following: Dict[int, List[int]] = {}
    waiting: Dict[int, int] = {}
    for u, v in edges:
        following.setdefault(u, []).append(v)
        waiting[v] = waiting.get(v, 0) + 1
    free = [node for node in following if node not in waiting]
    while free:
        for node in following.get(free.pop(), []):
            waiting[node] -= 1
            if waiting[node] == 0:
                free.append(node)
    return not any(waiting.values())


def read(text: Input) -> None:
    raise NotImplementedError


def main() -> None:
    text = Input("")
    try:
        text = Input(sys.stdin.buffer.read().decode())
        read(text)
    except (ArithmeticError, IndexError, ValueError) as error:
        text.reject(str(error))
    text.finish()
    sys.exit(42)


main()
