"""Runs a DMOJ checker or interactive grader as a checker of the ICPC convention.

Arguments: INPUT ANSWER FEEDBACK/ NAME FACTS [ARGUMENTS]. NAME is a built-in checker or a module
beside this file, and the last two are JSON. Without ARGUMENTS, the module interacts.
"""

from __future__ import annotations

import json
import re
import runpy
import sys
import types
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any


@dataclass
class CheckerResult:
    passed: bool
    points: float
    feedback: str | None = None
    extended_feedback: str | None = None


class WrongAnswer(BaseException):
    pass


def lines_of(text: bytes) -> list[bytes]:
    return [line for line in re.split(rb"[\r\n]", text) if line]


def rows_of(text: bytes) -> list[list[bytes]]:
    return [line.split() for line in lines_of(text)]


def standard(got: bytes, wanted: bytes, **_: Any) -> bool:
    return list(filter(None, rows_of(got))) == list(filter(None, rows_of(wanted)))


def floats(
    got: bytes, wanted: bytes, precision: int = 6, error_mode: str = "default", **_: Any
) -> bool:
    def is_near(token: bytes, answer: bytes) -> bool:
        try:
            value = float(answer)
            distance = abs(float(token) - value)
        except ValueError:
            return token == answer
        scale = {"absolute": 1, "relative": abs(value)}.get(error_mode, max(1, abs(value)))
        return distance <= scale * 10.0**-precision

    shapes = [[len(row) for row in rows_of(text)] for text in (got, wanted)]
    return shapes[0] == shapes[1] and all(map(is_near, got.split(), wanted.split()))


def in_any_order(got: bytes, wanted: bytes, split_on: str = "lines", **_: Any) -> bool:
    if split_on == "lines":
        return sorted(rows_of(got)) == sorted(rows_of(wanted))
    return sorted(got.split()) == sorted(wanted.split())


def rstripped(got: bytes, wanted: bytes, filter_new_line: bool = False, **_: Any) -> bool:
    def stripped(text: bytes) -> list[bytes]:
        lines = lines_of(text) if filter_new_line else re.split(rb"[\r\n]", text)
        return [line.rstrip() for line in lines]

    return stripped(got) == stripped(wanted)


def easy(got: bytes, wanted: bytes, **_: Any) -> bool:
    return Counter(b"".join(got.lower().split())) == Counter(b"".join(wanted.lower().split()))


def linecount(got: bytes, wanted: bytes, point_value: float, **_: Any) -> CheckerResult:
    lines, answers = lines_of(got), lines_of(wanted)
    if len(lines) > len(answers) or not answers:
        return CheckerResult(not lines, 0 if lines else point_value)
    right = sum(line.strip() == answers[i].strip() for i, line in enumerate(lines))
    message = f"{right} of {len(answers)} lines are right"
    return CheckerResult(right == len(answers), point_value * right / len(answers), message)


def linematches(got: bytes, wanted: bytes, point_value: float, **rules: Any) -> CheckerResult:
    lines, answers = lines_of(got), lines_of(wanted)
    shares = rules.get("point_distribution", [1])
    if len(shares) != len(answers):
        raise ValueError("point_distribution must have a number for each line of the answer")
    if rules.get("filler_lines_required", True) and len(lines) != len(answers):
        return CheckerResult(False, 0)
    earned = sum(shares[i] for i, line in enumerate(lines[: len(answers)]) if line == answers[i])
    return CheckerResult(earned > 0, point_value * earned / sum(shares))


CHECKERS: dict[str, Callable[..., Any]] = {
    "standard": standard,
    "identical": lambda got, wanted, **_: got == wanted,
    "floats": floats,
    "floatsabs": partial(floats, error_mode="absolute"),
    "floatsrel": partial(floats, error_mode="relative"),
    "sorted": in_any_order,
    "unordered": partial(in_any_order, split_on="whitespace"),
    "rstripped": rstripped,
    "easy": easy,
    "linecount": linecount,
    "linematches": linematches,
}


class Interactor:
    """The grader's end of the two pipes to the submission."""

    def __init__(self) -> None:
        self.pipe = sys.stdout.buffer
        self.rest = b""

    def read(self) -> bytes:
        return self.must_have(sys.stdin.buffer.read())

    def readln(self, strip_newline: bool = True) -> bytes:
        line = self.must_have(sys.stdin.buffer.readline())
        return line.rstrip() if strip_newline else line

    def readtoken(self, delim: bytes | None = None) -> bytes:
        token, self.rest, *_ = [*(self.rest or self.readln()).split(delim, 1), b"", b""]
        return token

    def readint(self, lo: float = -1e999, hi: float = 1e999, delim: bytes | None = None) -> Any:
        return self.read_number(int, lo, hi, delim)

    def readfloat(self, lo: float = -1e999, hi: float = 1e999, delim: bytes | None = None) -> Any:
        return self.read_number(float, lo, hi, delim)

    def write(self, value: object) -> None:
        self.pipe.write(str(value).encode())
        self.pipe.flush()

    def writeln(self, value: object) -> None:
        self.write(f"{value}\n")

    def close(self) -> None:
        if not self.pipe.closed:
            self.pipe.close()
            open(1, "wb").close()

    def read_number(self, kind: Any, least: float, most: float, delim: bytes | None) -> Any:
        try:
            number = kind(self.readtoken(delim))
        except ValueError:
            raise WrongAnswer(f"expected a number of type {kind.__name__}") from None
        if not least <= number <= most:
            raise WrongAnswer(f"expected a number from {least} to {most}, got {number}")
        return number

    @staticmethod
    def must_have(text: bytes) -> bytes:
        if not text:
            raise OSError("the output ends too early")
        return text


def as_text(value: Any, *_: Any, **__: Any) -> Any:
    return value.decode() if isinstance(value, bytes) else value


def as_bytes(value: Any) -> Any:
    return value.encode() if isinstance(value, str) else value


def offer_dmoj_modules() -> None:
    """Lets a problem's module import the parts of DMOJ that checkers commonly use."""
    interactive = {
        "InteractiveGrader": object,
        "WrongAnswer": WrongAnswer,
        "Interactor": Interactor,
    }
    modules: dict[str, dict[str, Any]] = {
        "dmoj": {},
        "dmoj.result": {"CheckerResult": CheckerResult},
        "dmoj.error": {"InternalError": RuntimeError},
        "dmoj.utils": {},
        "dmoj.utils.unicode": {"utf8text": as_text, "utf8bytes": as_bytes},
        "dmoj.graders": interactive,
        "dmoj.graders.interactive": interactive,
        "dmoj.checkers": {},
    }
    modules.update({f"dmoj.checkers.{name}": {"check": one} for name, one in CHECKERS.items()})
    for name, members in modules.items():
        sys.modules[name] = types.ModuleType(name)
        vars(sys.modules[name]).update(members)
        parent, _, own = name.rpartition(".")
        if parent:
            setattr(sys.modules[parent], own, sys.modules[name])


def source() -> bytes:
    """The submission's source, where the problem lets the checker see it."""
    listed = Path(__file__).with_name("not_submitted.py")
    if not listed.exists():
        return b""
    others = runpy.run_path(str(listed))["NAMES"]
    files = (file for file in sorted(Path().iterdir()) if file.name not in others)
    return b"".join(file.read_bytes() for file in files if file.is_file())


def outcome_of(name: str, facts: dict[str, Any], arguments: dict[str, Any] | None) -> Any:
    given, answer = (Path(file).read_bytes() for file in sys.argv[1:3])
    interactor = Interactor()
    sys.stdout = sys.stderr
    offer_dmoj_modules()
    module = {} if name in CHECKERS else runpy.run_path(str(Path(__file__).with_name(name)))
    if arguments is not None:
        more = {"submission_source": source(), "submission_language": None, "execution_time": None}
        check = CHECKERS.get(name) or module["check"]
        try:
            return check(
                sys.stdin.buffer.read(), answer, **{**more, **facts, **arguments}, judge_input=given
            )
        except UnicodeDecodeError:
            return CheckerResult(False, 0, "the output is not UTF-8")
    case = types.SimpleNamespace(
        input_data=lambda: given,
        output_data=lambda: answer,
        points=facts["point_value"],
        batch=facts["batch"],
        position=facts["case_position"],
    )
    try:
        return module["Grader"]().interact(case, interactor)
    except (WrongAnswer, OSError) as fault:
        return CheckerResult(False, 0, str(fault))


def main() -> int:
    feedback, name, facts = Path(sys.argv[3]), sys.argv[4], json.loads(sys.argv[5])
    ends_batch, points = facts.pop("ends_batch"), facts["point_value"]
    result = outcome_of(name, facts, json.loads(sys.argv[6]) if sys.argv[6:] else None)
    if not isinstance(result, CheckerResult):
        return 42 if result else 43
    (feedback / "teammessage.txt").write_text(as_text(result.feedback or ""))
    # A case that fails ends its batch, whose other cases then earn nothing.
    share = result.points / points if points else float(result.passed)
    if share <= 0 or not (result.passed or ends_batch):
        return 43
    (feedback / "score_multiplier.txt").write_text(str(share))
    return 42


if __name__ == "__main__":
    sys.exit(main())
