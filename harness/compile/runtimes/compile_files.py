"""Checks that Python files compile, as py_compile does, for one request after another.

compile/runtimes/resident_compilers.cpp describes the requests and the replies. It is started with
warnings as errors, so that py_compile itself gets every file about which there is anything to say.
"""

import marshal
import os
import sys


def compiles(name: str) -> bool:
    try:
        with open(name, "rb") as file:
            marshal.dumps(compile(file.read(), name, "exec", dont_inherit=True))
    except (SyntaxError, ValueError, RecursionError):
        return False
    return True


# Deep nesting is left to py_compile, which starts from a deeper stack.
sys.setrecursionlimit(200)
while header := sys.stdin.buffer.read(8):
    names = sys.stdin.buffer.read(int.from_bytes(header, "little")).split(b"\0")[:-1]
    reply = b"+" if all(compiles(os.fsdecode(name)) for name in names) else b"-"
    os.write(1, len(reply).to_bytes(8, "little") + reply)
