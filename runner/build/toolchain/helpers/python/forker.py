"""Runs a script many times, each in a fork of this process. The sandbox's warm.go has the protocol."""
import sys

del sys.path[0]  # this file's folder, which a script does not have
import _thread
import atexit
import gc
import os

TYPE_CHECKING = False  # importing typing for it would take time
if TYPE_CHECKING:
    from types import CodeType
    from typing import IO

REQUESTS, REPLIES, COLD_STATUS = 3, 4, 199
FREEZES = hasattr(gc, "freeze")  # PyPy does not
# Importing these has no effect that a script could tell from importing them itself.
PRELOADED = {
    "array", "bisect", "collections", "copy", "dataclasses", "decimal", "enum", "fractions", "functools", "heapq",
    "io", "itertools", "json", "math", "operator", "random", "re", "string", "time", "typing",
}


def load(script: str) -> "CodeType":
    with open(script, "rb") as source:
        code = compile(source.read(), script, "exec", dont_inherit=True)
    for name in PRELOADED.intersection(code.co_names):
        __import__(name)
    folder = os.path.dirname(os.path.realpath(script))
    if any(name.partition(".")[0] in sys.modules for name in os.listdir(folder)):
        os._exit(COLD_STATUS)  # one of the program's own modules might have come first
    sys.path.insert(0, folder)
    return code


def fork_forever() -> None:
    """Returns only in the children."""
    while True:
        pid = os.fork()
        if pid == 0:
            return
        os.write(REPLIES, b"%d\n" % pid)
        _, status, used = os.wait4(pid, 0)
        os.write(REPLIES, b"%d %d %d\n" % (status, (used.ru_utime + used.ru_stime) * 1e6, used.ru_maxrss))


def take_request() -> list:
    request = os.read(REQUESTS, 4096)
    os.closerange(REQUESTS, REPLIES + 1)
    if not request:
        os._exit(COLD_STATUS)
    return [os.fsdecode(word) for word in request.split(b"\0")[1:]]


def has_more_to_do(modules: int) -> bool:
    """Tells whether a full exit, which takes longer than most scripts, could have any effect."""
    if not FREEZES or _thread._count():
        return True
    atexit._run_exitfuncs()
    if len(sys.modules) != modules:
        return True
    objects = gc.get_objects()
    finalised = {kind for kind in set(map(type, objects)) if hasattr(kind, "__del__")}
    return bool(finalised) and not all(is_idle_file(one) for one in objects if type(one) in finalised)


def is_idle_file(one: "IO") -> bool:
    try:
        return type(one).__module__ == "_io" and (one.closed or not one.writable())
    except (AttributeError, ValueError):
        return False


def flushed() -> bool:
    try:
        for stream in sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__:
            if stream is not None:
                stream.flush()
    except Exception:
        return False
    return True


def main(script: str) -> None:
    code = load(script)
    module = type(sys)("__main__")
    module.__dict__.update(__file__=script, __cached__=None, __builtins__=sys.modules["builtins"], __annotations__={})
    sys.modules["__main__"] = module
    __import__("resource")  # or os.wait4 would, between the first run and the second
    modules = len(sys.modules)
    if FREEZES:
        gc.freeze()
    fork_forever()
    if "random" in sys.modules:
        sys.modules["random"].seed()
    sys.argv = [script] + take_request()
    status = None
    try:
        exec(code, module.__dict__)
    except SystemExit as stop:
        status = stop.code
    except BaseException:
        os._exit(COLD_STATUS)  # a cold run tells whether it was the script's own, and has the true traceback
    if (status is None or type(status) is int and 0 <= status < 256) and not has_more_to_do(modules) and flushed():
        os._exit(status or 0)
    if FREEZES:
        gc.unfreeze()  # or the script's globals would never be finalised
    sys.exit(status)


main(sys.argv[1])
