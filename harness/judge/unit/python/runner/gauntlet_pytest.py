"""Lists and runs the tests of pytest."""

import json
import os
from collections.abc import Callable, Generator, Iterator
from typing import Any, TypeVar

import pytest
from _pytest.skipping import evaluate_skip_marks
from gauntlet_failures import NOT_FOUND, PASSED, Outcome, outcome_of, skipped
from gauntlet_gradescope import as_marked
from gauntlet_imports import MissingNames, StandIns
from gauntlet_plan import Fault, Listed, Plan, file_aliases

SETTINGS_FILES = ("pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg")

Method = TypeVar("Method")
hook: Callable[..., Callable[[Method], Method]] = pytest.hookimpl


def cause_of(error: BaseException) -> BaseException:
    """pytest wraps the errors of importing in its own."""
    is_wrapped = type(error).__name__ in ("CollectError", "ConftestImportFailure")
    return (error.__cause__ or error) if is_wrapped else error


class Collector:
    """A plugin that keeps the tests of some files by their ids, or the reason that it cannot."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.items: dict[tuple[str, int], pytest.Item] = {}
        self.error: BaseException | None = None
        self.skip: tuple[str, str] | None = None  # a whole file, and the reason

    def start(self, *arguments: str) -> None:
        own = [path for path in self.plan.teachers if os.path.basename(path) in SETTINGS_FILES]
        settings = own[0] if own else os.path.join(os.path.dirname(__file__), "pytest.ini")
        top = self.plan.top
        options = ["-c", settings, "--rootdir", top, "--confcutdir", top, "-o", "addopts="]
        options += ["--basetemp", f"{top}/.pytest", "--capture=no", "--tb=no", "-qq"]
        for plugin in ("cacheprovider", "faulthandler", "xdist"):
            options += ["-p", f"no:{plugin}"]
        pytest.main([*options, *arguments], plugins=[self])
        if self.error:
            raise cause_of(self.error)

    @hook(hookwrapper=True)
    def pytest_load_initial_conftests(self) -> Generator[None, Any, None]:
        # Only now, so that no plugin has imported a student's queue.py in place of Python's.
        self.enter()
        called = yield
        if called.excinfo:
            self.error = called.excinfo[1]

    def pytest_exception_interact(self, call: pytest.CallInfo[Any]) -> None:
        if call.when == "collect" and call.excinfo:
            self.error = self.error or call.excinfo.value

    def pytest_internalerror(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        self.error = self.error or excinfo.value

    def pytest_keyboard_interrupt(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        self.error = self.error or excinfo.value

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.skipped and isinstance(report.longrepr, tuple):
            self.skip = (report.nodeid, report.longrepr[2].removeprefix("Skipped: "))

    @hook(trylast=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        counts: dict[str, int] = {}
        for item in items:
            function = item.nodeid.partition("[")[0]
            counts[function] = counts.get(function, 0) + 1
            self.items[function, counts[function]] = item
        items[:] = self.choose()

    def enter(self) -> None:
        self.plan.enter()

    def choose(self) -> list[pytest.Item]:
        return []


class Lister(Collector):
    def __init__(self, plan: Plan, stand_ins: StandIns) -> None:
        super().__init__(plan)
        self.stand_ins = stand_ins
        self.listed: list[Listed] = []

    def enter(self) -> None:
        super().enter()
        self.stand_ins.install()

    def choose(self) -> list[pytest.Item]:
        for (function, number), item in self.items.items():
            path, *names = function.split("::")
            method = getattr(item, "obj", None)
            # `import *` may bring the student's own tests along.
            code = getattr(method, "__code__", None)
            if code and self.plan.path_of(code.co_filename) in self.plan.students:
                continue
            is_skipped = bool(evaluate_skip_marks(item)) or any(
                getattr(one, "__unittest_skip__", False)
                for one in (method, getattr(item, "cls", None))
            )
            if not is_skipped:
                check_fixtures(item, path)
            name = ".".join(names) + item.nodeid.removeprefix(function)
            aliases = [*names, ".".join(names), item.name, *file_aliases(path, name)]
            test_id = json.dumps([function, number, item.nodeid])
            self.listed.append(Listed(test_id, name, aliases, method, is_skipped))
        return []


def check_fixtures(item: pytest.Item, path: str) -> None:
    if not isinstance(item, pytest.Function):
        return
    given = item.callspec.params if hasattr(item, "callspec") else {}
    for name in item.fixturenames:
        if (
            name != "request"
            and name not in given
            and name not in item._fixtureinfo.name2fixturedefs
        ):
            raise Fault(
                path,
                (item.location[1] or 0) + 1,
                f"there is no fixture '{name}'",
                "Add the file that defines it to 'tests', or install the plugin that has it.",
            )


class Runner(Collector):
    def __init__(self, plan: Plan, test_id: str, missing: MissingNames) -> None:
        super().__init__(plan)
        self.function, self.number, self.node_id = json.loads(test_id)
        self.missing = missing
        self.method: object = None
        self.trouble: Outcome | None = None
        self.ended: set[str] = set()

    def choose(self) -> list[pytest.Item]:
        # The text in brackets may come from the student's objects. Then the position decides.
        named = [item for item in self.items.values() if item.nodeid == self.node_id]
        item = named[0] if named else self.items.get((self.function, self.number))
        if not item:
            return []
        self.method = getattr(item, "obj", None)
        self.missing.begin_test(self.method)
        return [item]

    @hook(hookwrapper=True, tryfirst=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, Any, None]:
        report = (yield).get_result()
        error = call.excinfo.value if call.excinfo else None
        self.ended.add(call.when)
        if report.passed or self.trouble:
            return
        # Only the teacher's mark makes a failure right. Any code can call pytest.xfail.
        is_called_off = isinstance(error, pytest.xfail.Exception | pytest.skip.Exception)
        if hasattr(report, "wasxfail") and (
            not is_called_off or getattr(self.method, "__unittest_expecting_failure__", False)
        ):
            return
        if report.skipped:
            self.trouble = skipped(getattr(error, "msg", ""))
        elif error:
            self.trouble = outcome_of(error, self.plan)
        else:
            self.trouble = Outcome("failed", "the test was expected to fail")


def list_tests(plan: Plan, stand_ins: StandIns) -> Iterator[Listed]:
    lister = Lister(plan, stand_ins)
    lister.start(*(f"./{path}" for path in plan.tests))
    if lister.skip:
        path, reason = lister.skip
        raise Fault(path, 0, f"this whole file is skipped: {reason}", "Correct it, or remove it.")
    return iter(lister.listed)


def run_test(plan: Plan, test_id: str, missing: MissingNames) -> Outcome:
    runner = Runner(plan, test_id, missing)
    runner.start("./" + runner.function.split("::")[0])
    if runner.skip:
        return skipped(runner.skip[1])
    has_ended = runner.ended == {"setup", "call", "teardown"}
    return as_marked(runner.trouble or (PASSED if has_ended else NOT_FOUND), runner.method)
