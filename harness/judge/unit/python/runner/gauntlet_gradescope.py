"""Stands in for the package gradescope_utils, so that tests which are written for it run here."""

import functools
import os
import sys
import types
import unittest
from collections.abc import Callable
from typing import Any

from gauntlet_failures import Outcome
from gauntlet_plan import Plan

Test = Callable[..., Any]
Decorator = Callable[[Test], Test]


def marking(**marks: object) -> Decorator:
    def mark(test: Test) -> Test:
        for name, value in marks.items():
            setattr(test, f"__{name}__", value)
        return test

    return mark


def passing_setter(parameter: str, kept_as: str, **marks: object) -> Decorator:
    """The test gets a function as `parameter`, with which it leaves a value on itself."""

    def wrap(test: Test) -> Test:
        @functools.wraps(test)
        def wrapped(*arguments: object, **options: object) -> object:
            options[parameter] = lambda value: setattr(wrapped, f"__{kept_as}__", value)
            return test(*arguments, **options)

        return marking(**marks)(wrapped)

    return wrap


DECORATORS: dict[str, Callable[..., Decorator]] = {
    "weight": lambda val: marking(weight=val),
    "number": lambda val: marking(number=str(val)),
    "visibility": lambda val: marking(visibility=val),
    "tags": lambda *words: marking(tags=words),
    "hide_errors": lambda val="Test failed": marking(hide_errors=val),
    "partial_credit": lambda weight: passing_setter("set_score", "score", weight=weight),
    "leaderboard": lambda column_name, sort_order="desc": passing_setter(
        "set_leaderboard_value", "leaderboard_value"
    ),
}


def install(plan: Plan) -> None:
    def check_submitted_files(paths: list[str], base: str = "") -> list[str]:
        return [path for path in paths if os.path.normpath(path) not in plan.students]

    modules: dict[str, dict[str, Any]] = {
        "": {},
        ".autograder_utils": {},
        ".autograder_utils.decorators": DECORATORS,
        ".autograder_utils.files": {
            "check_submitted_files": check_submitted_files,
            "SUBMISSION_BASE": plan.top,
        },
        ".autograder_utils.json_test_runner": {"JSONTestRunner": unittest.TextTestRunner},
    }
    for suffix, members in modules.items():
        module = types.ModuleType("gradescope_utils" + suffix)
        vars(module).update(members, __path__=[])
        sys.modules[module.__name__] = module
        parent, _, name = module.__name__.rpartition(".")
        if parent:
            setattr(sys.modules[parent], name, module)


def as_marked(outcome: Outcome, test: object) -> Outcome:
    """Applies what the decorators of a test say about its result."""
    if outcome.status in ("failed", "crashed", "late"):
        outcome = Outcome(outcome.status, str(getattr(test, "__hide_errors__", outcome.message)))
    score, weight = getattr(test, "__score__", None), getattr(test, "__weight__", 0)
    if score is None or not weight or outcome.status not in ("passed", "failed", "crashed"):
        return outcome
    said = f"the test gave {float(score):g} of {float(weight):g} points\n{outcome.message}"
    return Outcome(f"scored {float(score) / float(weight)}", said)
