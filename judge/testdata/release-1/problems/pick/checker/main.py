# Called as "checker INPUT OUTPUT ANSWER", it exits with status 0 to accept and 1 to reject.
import sys
from pathlib import Path

n, *values = map(int, Path(sys.argv[1]).read_text().split())
words = Path(sys.argv[2]).read_text(errors="replace").split()
if len(words) != 1 or not words[0].isdecimal() or len(words[0]) > 9 or not 1 <= int(words[0]) <= n:
    sys.exit("expected one position from 1 to n")
if values[int(words[0]) - 1] != max(values):
    sys.exit("there is a larger number")
