# It exits with status 0 if the input on stdin is valid, and otherwise says why not.
import re
import sys


def require(ok: object, rule: str) -> None:
    if not ok:
        sys.exit("expected " + rule)


def integer(word: str, low: int, high: int) -> int:
    require(re.fullmatch("0|-?[1-9][0-9]*", word) and low <= int(word) <= high, f"an integer from {low} to {high}, not {word!r}")
    return int(word)


lines = sys.stdin.read().split("\n")
require(len(lines) == 3 and lines[2] == "", "two lines")
values = lines[1].split(" ")
require(len(values) == integer(lines[0], 1, 200000), "n values")
for value in values:
    integer(value, -(10**9), 10**9)
