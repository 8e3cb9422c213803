"""Runs one Python program many times in this interpreter, each time with another text for one file.

served_variants.cpp describes the requests and the replies. A run may leave traces for the next, so
what passes here is only a candidate.
"""

import io
import os
import resource
import signal
import sys
import time
import types

FINISHED, CRASHED, UNKNOWN_NAME, STOPPED = range(4)
STEPS_PER_SECOND = 4e6
BEGIN, END = b"#gauntlet-begin\n", b"#gauntlet-end\n"


class Stop(BaseException):
    """The run has had its time."""


def frames_of(stream: bytes) -> "list[bytes]":
    frames, at = [], 0
    while at < len(stream):
        size = int.from_bytes(stream[at : at + 8], "little")
        frames.append(stream[at + 8 : at + 8 + size])
        at += 8 + size
    return frames


def number(value: int) -> bytes:
    return value.to_bytes(8, "little")


def write_file(path: str, content: bytes) -> None:
    with open(path, "wb") as file:
        file.write(content)


class Program:
    """A copy of the program's folder, in which the marked part of one file is replaced."""

    def __init__(self, main: str) -> None:
        source = os.path.dirname(os.path.realpath(main))
        self.folder = os.path.abspath(".program")
        self.main = os.path.join(self.folder, os.path.basename(main))
        self.text = b""
        self.code: types.CodeType | None = None
        self.lines: set[int] = set()
        self.alarms = 0
        for folder, _, names in os.walk(source):
            copy = os.path.normpath(os.path.join(self.folder, os.path.relpath(folder, source)))
            os.makedirs(copy)
            for name in names:
                with open(os.path.join(folder, name), "rb") as file:
                    content = file.read()
                write_file(os.path.join(copy, name), content)
                if BEGIN in content:
                    self.edited = os.path.join(copy, name)
                    self.head, self.tail = content.split(BEGIN)[0], content.split(END)[-1]

    def use(self, text: bytes) -> types.CodeType:
        if text != self.text:
            self.text = text
            write_file(self.edited, self.head + text + b"\n" + self.tail)
            if self.edited == self.main:
                self.code = None
        if self.code is None:
            with open(self.main, "rb") as file:
                self.code = compile(file.read(), self.main, "exec", dont_inherit=True)
        return self.code

    def trace(self, frame: types.FrameType, _event: str, _value: object) -> object:
        if frame.f_code.co_filename != self.edited:
            return None
        self.lines.add(max(frame.f_lineno - self.head.count(b"\n"), 0))
        return self.trace

    def alarm(self, _signal: int, frame: "types.FrameType | None") -> None:
        # A library that is imported for the first time is not the program's loop.
        self.alarms += 1
        while frame and self.alarms < 100:
            if frame.f_code.co_name == "_find_and_load" and not self.is_own(frame.f_locals["name"]):
                return
            frame = frame.f_back
        # A loop may catch every exception.
        if self.alarms > 110:
            os._exit(0)
        self.alarms = max(self.alarms, 100)
        raise Stop

    def is_own(self, module: str) -> bool:
        path = os.path.join(self.folder, module.split(".")[0])
        return os.path.exists(path + ".py") or os.path.isdir(path)

    def run(self, text: bytes, steps: int, wants_lines: bool) -> int:
        module = sys.modules["__main__"] = types.ModuleType("__main__")
        module.__file__ = self.main
        self.lines, self.alarms = set(), 0
        try:
            try:
                code = self.use(text)
                seconds = steps / STEPS_PER_SECOND * (4 if wants_lines else 1)
                signal.setitimer(signal.ITIMER_PROF, seconds, 0.002)
                sys.settrace(self.trace if wants_lines else None)  # type: ignore[arg-type]
                exec(code, vars(module))
                for thread in getattr(sys.modules.get("threading"), "enumerate", list)()[1:]:
                    thread.join()
            finally:
                signal.setitimer(signal.ITIMER_PROF, 0)
                sys.settrace(None)
        except SystemExit as ending:
            return CRASHED if ending.code else FINISHED
        except (Stop, MemoryError):
            return STOPPED
        except (NameError, SyntaxError):
            return UNKNOWN_NAME
        except BaseException:
            return CRASHED
        return FINISHED


def serve(main: str) -> None:
    requests = frames_of(os.pread(0, os.fstat(0).st_size, 0))
    replies = os.dup(1)
    given, printed = (os.open(name, os.O_RDWR | os.O_CREAT) for name in (".given", ".printed"))
    program = Program(main)
    sys.path[0] = program.folder
    signal.signal(signal.SIGPROF, program.alarm)
    resource.setrlimit(resource.RLIMIT_DATA, (200 << 20, 200 << 20))
    for at in range(0, len(requests), 4):
        job, text, arguments, content = requests[at : at + 4]
        steps, most_output, wants_lines = (
            int.from_bytes(job[i : i + 8], "little") for i in (8, 16, 24)
        )
        for descriptor, file, start in ((0, given, content), (1, printed, b"")):
            os.ftruncate(file, 0)
            os.pwrite(file, start, 0)
            os.lseek(file, 0, os.SEEK_SET)
            os.dup2(file, descriptor)
        sys.argv = [program.main, *map(os.fsdecode, arguments.split(b"\0")[:-1])]
        sys.stdin = open(0, encoding="utf-8", closefd=False)  # noqa: SIM115
        output = sys.stdout = open(1, "w", encoding="utf-8", closefd=False)  # noqa: SIM115
        sys.stderr = io.StringIO()
        sys.setrecursionlimit(1000)
        known, started = set(sys.modules), time.process_time()
        ending = program.run(text, steps, wants_lines != 0)
        seconds = time.process_time() - started
        if not output.closed:
            output.close()
        for name in set(sys.modules) - known:
            if program.is_own(name):
                del sys.modules[name]
            else:
                seconds = 0  # Importing a library took the time, and will not again.
        facts = b"".join(map(number, [ending, int(seconds * STEPS_PER_SECOND / 4), *program.lines]))
        content = os.pread(printed, most_output, 0)
        os.write(replies, number(len(content)) + content + number(len(facts)) + facts)


own_module = sys.modules["__main__"]  # It must outlive its place in sys.modules.
serve(sys.argv[1])
os._exit(0)
