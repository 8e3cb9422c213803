"""Lists and runs the tests of unittest."""

import importlib
import importlib.util
import os
import sys
import types
import unittest
from collections.abc import Iterator
from typing import Any

from gauntlet_failures import NOT_FOUND, PASSED, Outcome, outcome_of, skipped
from gauntlet_gradescope import as_marked
from gauntlet_imports import MissingNames, StandIns
from gauntlet_plan import Fault, Listed, Plan, file_aliases


def load_module(plan: Plan, path: str) -> types.ModuleType:
    parts = path.removesuffix(".py").split("/")
    is_in_package = f"{os.path.dirname(path)}/__init__.py" in plan.teachers
    name = ".".join(parts) if is_in_package else parts[-1]
    if is_in_package:
        importlib.import_module(".".join(parts[:-1]))
    spec = importlib.util.spec_from_file_location(name, os.path.join(plan.top, path))
    assert spec and spec.loader
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def flatten(suite: Any) -> Iterator[unittest.TestCase]:
    for test in suite:
        yield from flatten(test) if isinstance(test, unittest.TestSuite) else [test]


def tests_in(plan: Plan, path: str) -> dict[str, unittest.TestCase]:
    """By their ids. `import *` may bring the student's own tests along, and those are left out."""
    loader = unittest.TestLoader()
    suite = loader.loadTestsFromModule(load_module(plan, path))
    if loader.errors:
        cause = str(loader.errors[0]).strip().splitlines()[-1]
        raise Fault(path, 0, f"the tests cannot be loaded: {cause}", "Correct it.")
    tests: dict[str, unittest.TestCase] = {}
    for test in flatten(suite):
        test_id = f"{path}::{test.id()}"
        while test_id in tests:
            test_id += "+"
        if not plan.is_students(sys.modules.get(type(test).__module__)):
            tests[test_id] = test
    return tests


def method_of(test: unittest.TestCase) -> object:
    return getattr(test, test._testMethodName)


def list_tests(plan: Plan, stand_ins: StandIns) -> Iterator[Listed]:
    plan.enter()
    stand_ins.install()
    for path in plan.tests:
        for test_id, test in tests_in(plan, path).items():
            method = method_of(test)
            name = ".".join(test.id().split(".")[-2:])
            is_skipped = any(getattr(one, "__unittest_skip__", False) for one in (test, method))
            aliases = [test._testMethodName, type(test).__name__, *file_aliases(path, name)]
            yield Listed(test_id, name, aliases, method, is_skipped)


class Result(unittest.TestResult):
    """Keeps the first thing that went wrong."""

    def __init__(self, plan: Plan) -> None:
        super().__init__()
        self.plan = plan
        self.trouble: Outcome | None = None
        self.has_passed = False

    def addSuccess(self, test: unittest.TestCase) -> None:
        self.has_passed = True

    def addExpectedFailure(self, test: unittest.TestCase, err: Any) -> None:
        self.has_passed = True

    def addError(self, test: unittest.TestCase, err: Any) -> None:
        self.trouble = self.trouble or outcome_of(err[1], self.plan)

    def addFailure(self, test: unittest.TestCase, err: Any) -> None:
        self.addError(test, err)

    def addSubTest(self, test: unittest.TestCase, subtest: unittest.TestCase, err: Any) -> None:
        if err and not self.trouble:
            status, message = outcome_of(err[1], self.plan)
            which = subtest.id().removeprefix(test.id()).strip()
            is_plain = status in ("failed", "crashed")
            self.trouble = Outcome(
                status, f"{message}\nin the subtest {which}" if is_plain else message
            )

    def addSkip(self, test: unittest.TestCase, reason: str) -> None:
        self.trouble = self.trouble or skipped(reason)

    def addUnexpectedSuccess(self, test: unittest.TestCase) -> None:
        self.trouble = self.trouble or Outcome("failed", "the test was expected to fail")


def run_test(plan: Plan, test_id: str, missing: MissingNames) -> Outcome:
    plan.enter()
    test = tests_in(plan, test_id.split("::")[0]).get(test_id)
    if not test:
        return NOT_FOUND
    method = method_of(test)
    missing.begin_test(method)
    result = Result(plan)
    # It is the suite that sets up the class and the module.
    unittest.TestSuite([test]).run(result)
    return as_marked(result.trouble or (PASSED if result.has_passed else NOT_FOUND), method)
