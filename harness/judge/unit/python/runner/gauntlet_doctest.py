"""Lists and runs doctests. The examples come from the teacher's copy of a file."""

import ast
import doctest
import importlib.util
import io
import os
import re
import sys
import tokenize
from collections.abc import Iterator
from typing import Any, TextIO, cast

from gauntlet_failures import NOT_FOUND, PASSED, Outcome, outcome_of
from gauntlet_imports import MissingNames, StandIns
from gauntlet_plan import Fault, Listed, Plan, file_aliases, top_module_of


def docstrings_in(node: ast.AST, name: str) -> Iterator[tuple[str, str, int]]:
    """Each with the name of its owner, which is empty for the module, and its line."""
    assert isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef)
    text = ast.get_docstring(node, clean=False)
    if text:
        yield name, text, node.body[0].lineno
    for part in node.body if isinstance(node, ast.Module | ast.ClassDef) else []:
        if isinstance(part, ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef):
            yield from docstrings_in(part, f"{name}.{part.name}" if name else part.name)


def tests_in(plan: Plan, path: str) -> dict[str, doctest.DocTest]:
    file_name = os.path.basename(path)
    if path.endswith(".py"):
        texts = list(docstrings_in(plan.tree_of(path), ""))
    else:
        with open(path, encoding="utf-8-sig", errors="replace") as file:
            texts = [("", file.read(), 1)]
    tests = {}
    for name, text, line in texts:
        try:
            test = doctest.DocTestParser().get_doctest(text, {}, name or file_name, file_name, line)
            for example in test.examples:
                if not example.exc_msg and not example.options.get(doctest.SKIP):
                    ast.parse(example.source)
        except (ValueError, SyntaxError) as error:
            raise Fault(path, line, f"an example cannot be read: {error}", "Correct it.") from None
        if any(not example.options.get(doctest.SKIP) for example in test.examples):
            tests[f"{path}::{name}::{line}"] = test
    return tests


def check_imports(plan: Plan, path: str, test: doctest.DocTest) -> None:
    """A file that an LMS has renamed gets its name back only if the problem declares it."""
    for example in test.examples:
        found = re.match(r"(?:from|import) +(\w+)", example.source)
        name = found[1] if found else "sys"
        if name not in (*plan.declared, *sys.modules) and not importlib.util.find_spec(name):
            raise StandIns.unknown_module(path, (test.lineno or 0) + example.lineno, [name])


def list_tests(plan: Plan, stand_ins: StandIns) -> Iterator[Listed]:
    plan.enter()
    if plan.declared:
        stand_ins.install()
    for path in plan.tests:
        for test_id, test in tests_in(plan, path).items():
            check_imports(plan, path, test)
            aliases = [test.name.split(".")[0], *file_aliases(path, test.name)]
            yield Listed(test_id, test.name, aliases, None, False)


def names_for(plan: Plan, path: str) -> dict[str, Any]:
    """The names that the examples of a file start with."""
    if not path.endswith(".py"):
        return {"__name__": "__main__"}
    own = [file for file in plan.students if file.endswith(".py")]
    same = [file for file in own if os.path.basename(file) == os.path.basename(path)]
    imported = {name for name, _, _ in plan.imports_of(path)}
    if not same and imported & {top_module_of(file) for file in own}:
        # It is no copy of the student's file, but a file of tests that imports it.
        names = {"__name__": "doctests", "__file__": path}
        with tokenize.open(path) as file:
            exec(compile(file.read(), path, "exec"), names)
        return names
    file_path = (same or own)[0]
    sys.path.insert(1, os.path.dirname(os.path.join(plan.top, file_path)))
    is_in_package = top_module_of(file_path) in plan.declared
    name = file_path.replace("/", ".") if is_in_package else os.path.basename(file_path)
    return dict(vars(importlib.import_module(name.removesuffix(".py"))))


class Sieve(io.TextIOBase):
    """Passes all output on, and keeps the part that the student's code did not print."""

    def __init__(self, plan: Plan, target: Any) -> None:
        self.plan = plan
        self.target = target
        self.unprinted = ""

    def write(self, text: str) -> int:
        caller = sys._getframe(1)
        while caller.f_back and not caller.f_code.co_filename.startswith("<doctest"):
            if self.plan.path_of(caller.f_code.co_filename) in self.plan.students:
                break
            caller = caller.f_back
        else:
            self.unprinted += text
        self.target.write(text)
        return len(text)


class Runner(doctest.DocTestRunner):
    """What the student's code prints counts only in a docstring that expects printed text."""

    def __init__(self, plan: Plan) -> None:
        super().__init__(verbose=False)
        self.plan = plan
        self.sieve: Any = None
        self.failure: Outcome | None = None
        self.stray_output: Outcome | None = None
        self.expects_printing = False

    def report_start(self, out: Any, test: doctest.DocTest, example: doctest.Example) -> None:
        # An example may have set its own standard output for the next ones.
        if self.sieve is None or sys.stdout is self.sieve:
            self.sieve = Sieve(self.plan, self.sieve.target if self.sieve else sys.stdout)
            sys.stdout = cast(TextIO, self.sieve)

    def report_success(self, out: Any, test: Any, example: doctest.Example, got: str) -> None:
        self.expects_printing |= not example.exc_msg and not self._passes_without_prints(example)

    def report_failure(self, out: Any, test: Any, example: doctest.Example, got: str) -> None:
        if example.exc_msg and "Traceback (most recent call last):" in got:
            got = got.splitlines()[-1]
        wanted = example.exc_msg or example.want
        sides = f"expected: {shown(wanted)}\ngot: {shown(got)}"
        outcome = Outcome("failed", f"{source_of(example)}\n{sides}")
        if not example.exc_msg and self._passes_without_prints(example):
            self.stray_output = self.stray_output or outcome
        else:
            self.failure = self.failure or outcome

    def report_unexpected_exception(
        self, out: Any, test: Any, example: doctest.Example, exc_info: Any
    ) -> None:
        status, message = outcome_of(exc_info[1], self.plan)
        if status in ("failed", "crashed"):
            message += "\n" + source_of(example)
        self.failure = self.failure or Outcome(status, message)

    def _passes_without_prints(self, example: doctest.Example) -> bool:
        got = self.sieve.unprinted if self.sieve else ""
        got += "\n" if got and not got.endswith("\n") else ""
        return doctest.OutputChecker().check_output(example.want, got, self.optionflags)


def source_of(example: doctest.Example) -> str:
    return ">>> " + example.source.strip().replace("\n", "\n... ")


def shown(text: str) -> str:
    lines = text[:1000].splitlines()
    return (
        "".join("\n  " + line for line in lines) if len(lines) > 1 else "".join(lines) or "nothing"
    )


def run_test(plan: Plan, test_id: str, missing: MissingNames) -> Outcome:
    plan.enter()
    missing.begin_test(None)
    path = test_id.split("::")[0]
    test = tests_in(plan, path).get(test_id)
    if not test:
        return NOT_FOUND
    test.globs = names_for(plan, path)
    runner = Runner(plan)
    runner.run(test, out=lambda text: None, clear_globs=False)
    return runner.failure or (runner.expects_printing and runner.stray_output) or PASSED
