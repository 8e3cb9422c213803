"""An output validator for the comparisons that the default one cannot make.

Arguments: INPUT ANSWER FEEDBACK_FOLDER, then any of mode=MODE, ignore_case, exact_space,
exact_integers, loose_line_ends, absolute_tolerance=E and relative_tolerance=E.
"""

import re
import sys
from pathlib import Path

NUMBER = re.compile(rb"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")
INTEGER = re.compile(rb"[+-]?\d+")


def lines_of(text: bytes, rules: dict[str, str]) -> list[list[bytes]]:
    if "ignore_case" in rules:
        text = text.lower()
    if "loose_line_ends" in rules and text:
        text = text.replace(b"\r\n", b"\n").removesuffix(b"\n") + b"\n"
    if rules["mode"] == "layout":
        return [re.split(rb"(\s+)", line.rstrip()) for line in text.rstrip().splitlines()]
    if rules["mode"] == "exact" or "exact_space" in rules:
        return [re.split(rb"(\s+)", text)]
    if rules["mode"] == "tokens":
        return [text.split()]
    lines = [line.split() for line in text.splitlines() if line.strip()]
    return sorted(lines) if rules["mode"] == "unordered" else lines


def same_token(expected: bytes, actual: bytes, rules: dict[str, str]) -> bool:
    if expected == actual:
        return True
    if "absolute_tolerance" not in rules and "relative_tolerance" not in rules:
        return False
    if not NUMBER.fullmatch(expected) or not NUMBER.fullmatch(actual):
        return False
    if "exact_integers" in rules and INTEGER.fullmatch(expected):
        return False
    allowed = max(
        float(rules.get("absolute_tolerance", 0)),
        float(rules.get("relative_tolerance", 0)) * abs(float(expected)),
    )
    return abs(float(expected) - float(actual)) <= allowed * (1 + 1e-9)


def same_line(expected: list[bytes], actual: list[bytes], rules: dict[str, str]) -> bool:
    return len(expected) == len(actual) and all(
        same_token(token, actual[index], rules) for index, token in enumerate(expected)
    )


def main() -> int:
    rules = {word.partition("=")[0]: word.partition("=")[2] for word in sys.argv[4:]}
    answer = Path(sys.argv[2]).read_bytes()
    expected = lines_of(answer, rules)
    actual = lines_of(sys.stdin.buffer.read(), rules)
    if len(expected) == len(actual) and all(
        same_line(line, actual[index], rules) for index, line in enumerate(expected)
    ):
        return 42
    Path(sys.argv[3], "judgemessage.txt").write_text("the output differs from the answer\n")
    return 43


if __name__ == "__main__":
    sys.exit(main())
