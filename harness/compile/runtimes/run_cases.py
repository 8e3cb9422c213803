"""Runs one Python program on several inputs, each in a forked copy of this interpreter.

compile/runtimes/shared_runtimes.cpp describes the requests and the replies. The program's own code
runs only in the copies. The first copy that does not end well ends the batch.
"""

import gc
import os
import resource
import sys
import time

ONLY_SYNTAX_TREE = 1024


def frames_of(stream: bytes) -> "list[bytes]":
    frames, at = [], 0
    while at < len(stream):
        size = int.from_bytes(stream[at : at + 8], "little")
        frames.append(stream[at + 8 : at + 8 + size])
        at += 8 + size
    return frames


def frame(content: bytes) -> bytes:
    return len(content).to_bytes(8, "little") + content


def import_early(source: bytes, folder: str) -> None:
    """Imports the library's modules that the program imports before it does anything else."""
    library = getattr(sys, "stdlib_module_names", ())
    if b"import" not in source or any(n.split(".")[0] in library for n in os.listdir(folder)):
        return
    for statement in compile(source, "", "exec", ONLY_SYNTAX_TREE).body:
        kind = type(statement).__name__
        if kind == "Import":
            names = [alias.name for alias in statement.names]
        elif kind == "ImportFrom" and statement.level == 0:
            names = [statement.module]
        elif kind == "Expr" and type(statement.value).__name__ == "Constant":
            continue
        else:
            return
        for name in names:
            if name.split(".")[0] not in library:
                return
            __import__(name)


def ends_well(code: object, names: "dict[str, object]") -> bool:
    output = sys.stdout
    try:
        exec(code, names)  # type: ignore[arg-type]
    except SystemExit as ending:
        if ending.code is not None and (type(ending.code) is not int or ending.code != 0):
            return False
    output.flush()
    sys.stderr.flush()
    return sys.stdout is output


def hide_own_frames() -> None:
    """Lets the program recurse exactly as deep as it could without this server's calls below it."""
    get_limit, set_limit = sys.getrecursionlimit, sys.setrecursionlimit
    limit, trial = get_limit(), 40
    names = {"depth": 1}
    set_limit(trial)
    try:
        exec("def f():\n global depth\n depth += 1\n f()\nf()", names)
    except RecursionError:
        own = trial - names["depth"]
    sys.getrecursionlimit = lambda: get_limit() - own
    sys.setrecursionlimit = lambda wanted: set_limit(wanted + own)
    sys.setrecursionlimit(limit)


def use_file_as(descriptor: int) -> None:
    file = os.open(".batch", os.O_RDWR | os.O_CREAT | os.O_EXCL, 0o600)
    os.unlink(".batch")
    os.dup2(file, descriptor)
    os.close(file)


def refill(descriptor: int, content: bytes) -> None:
    os.ftruncate(descriptor, 0)
    if os.pwrite(descriptor, content, 0) != len(content):
        os._exit(1)
    os.lseek(descriptor, 0, os.SEEK_SET)


def serve(path: str) -> None:
    folder = os.path.dirname(os.path.realpath(path))
    with open(path, "rb") as file:
        source = file.read()
    code = compile(source, path, "exec", dont_inherit=True)
    del sys.modules["resource"]  # A student may have a file of that name.
    import_early(source, folder)
    sys.path[0] = folder
    program = sys.modules["__main__"] = type(sys)("__main__")
    vars(program).update(__file__=path, __annotations__={}, __builtins__=sys.modules["builtins"])

    requests = frames_of(os.pread(0, os.fstat(0).st_size, 0))
    replies = os.fdopen(os.dup(1), "wb")
    use_file_as(0)
    use_file_as(1)
    hide_own_frames()  # It is called from as deep as ends_well is.
    gc.freeze()  # A collection in a copy would write to every page that the copy shares.
    for at in range(0, len(requests), 2):
        sys.argv = [path, *map(os.fsdecode, requests[at].split(b"\0")[:-1])]
        refill(0, requests[at + 1])
        refill(1, b"")
        started = time.monotonic()
        if os.fork() == 0:
            failed = True
            try:
                os.close(replies.fileno())
                # A fresh process could not fork either.
                resource.setrlimit(resource.RLIMIT_NPROC, (0, 0))
                failed = not ends_well(code, vars(program))
            finally:
                # The usual way out takes longer than the program. It would run only finalisers, and
                # a program that has any does not come here.
                os._exit(failed)
        _, status, usage = os.wait4(-1, 0)
        if status != 0:
            return
        times = f"{usage.ru_utime + usage.ru_stime:f} {time.monotonic() - started:f}"
        replies.write(frame(os.pread(1, os.fstat(1).st_size, 0)) + frame(times.encode()))
        replies.flush()


own_module = sys.modules["__main__"]  # It must outlive its place in sys.modules.
serve(sys.argv[1])
os._exit(0)
