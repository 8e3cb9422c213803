"""Turns the way in which a test ended into a status and a message."""

import ast
import linecache
import sys
import traceback
import types
import unittest
from typing import NamedTuple

from gauntlet_imports import NAME_A_REFERENCE, MissingName, StandIns
from gauntlet_plan import Fault, Plan

GUARD_IT = 'Put the code that starts your program under: if __name__ == "__main__":'


class Outcome(NamedTuple):
    status: str
    message: str = ""


class Place(NamedTuple):
    path: str
    line: int
    function: str


PASSED = Outcome("passed")
NOT_FOUND = Outcome("failed", "the test is not there when the tests are loaded with your code")


def skipped(reason: object) -> Outcome:
    return Outcome("skipped", str(reason))


def places_of(error: BaseException, plan: Plan) -> list[Place]:
    return [
        Place(plan.path_of(frame.f_code.co_filename), line, frame.f_code.co_name)
        for frame, line in traceback.walk_tb(error.__traceback__)
    ]


def text_of(error: BaseException, plan: Plan) -> str:
    try:
        said = str(error)[:3000].replace(plan.top + "/", "")
        said = said.removesuffix("Use -v to get more diff").strip()
    except BaseException:
        said = ""
    if isinstance(error, AssertionError) and said:
        return said
    return type(error).__name__ + (f": {said}" if said else "")


def statement_at(place: Place, plan: Plan) -> str:
    file = f"{plan.top}/{place.path}"
    statements = [
        node
        for node in ast.walk(plan.tree_of(place.path))
        if isinstance(node, ast.Expr | ast.Assert | ast.Assign)
        and node.lineno <= place.line <= (node.end_lineno or 0)
    ]
    first = statements[0].lineno if statements else place.line
    last = (statements[0].end_lineno or first) if statements else first
    text = " ".join(linecache.getline(file, line).strip() for line in range(first, last + 1))
    return f"{place.path}:{first}: {text[:300]}"


def missing(name: str, owners: list[object]) -> Outcome:
    others = {
        other
        for owner in owners
        for other in [*getattr(owner, "__dict__", ()), *vars(type(owner))]
        if isinstance(other, str) and other.isidentifier() and not other.startswith("__")
    }
    return Outcome("missing", f"{name}\n{' '.join(sorted(others))[:3000]}")


def students_modules(plan: Plan) -> list[object]:
    return [module for module in list(sys.modules.values()) if plan.is_students(module)]


def may_be_bound(name: str, tree: ast.Module) -> bool:
    for node in ast.walk(tree):
        if isinstance(node, ast.alias) and (node.asname or node.name) in (name, "*"):
            return True
        if isinstance(node, ast.Name) and node.id == name and isinstance(node.ctx, ast.Store):
            return True
        if isinstance(node, ast.Name) and node.id in ("exec", "globals"):
            return True
        if getattr(node, "name", None) == name:
            return True
    return False


def outcome_of_unknown_name(error: BaseException, place: Place, plan: Plan) -> Outcome | None:
    """For an error that the teacher's own line raised, by asking for a name in vain."""
    name = getattr(error, "name", None)
    if not isinstance(name, str):
        return None
    broken = Outcome("broken", f"{place.path}:{place.line}: {text_of(error, plan)}")
    if isinstance(error, ModuleNotFoundError):
        if plan.declared and name.split(".")[0] not in plan.declared:
            return broken
        return Outcome("failed", f"Your submission has no file {name.replace('.', '/')}.py.")
    if isinstance(error, ImportError) and str(error).startswith("cannot import name '"):
        module = sys.modules.get(name)
        return missing(str(error).split("'")[1], [module]) if plan.is_students(module) else None
    if isinstance(error, AttributeError):
        if isinstance(error.obj, unittest.TestCase) and name.startswith("assert"):
            return broken
        kind = error.obj if isinstance(error.obj, type) else type(error.obj)
        is_module = isinstance(error.obj, types.ModuleType)
        home = error.obj if is_module else sys.modules.get(kind.__module__)
        return missing(name, [error.obj]) if plan.is_students(home) else None
    if type(error) is not NameError:
        return None
    if place.path in plan.teachers and not may_be_bound(name, plan.tree_of(place.path)):
        return broken
    return missing(name, students_modules(plan))


def outcome_of(error: BaseException, plan: Plan) -> Outcome:
    if isinstance(error, MissingName):
        return missing(error.name, [error.obj])
    places = places_of(error, plan)
    if places and (places[-1].path in plan.teachers or places[-1].path.startswith("<doctest")):
        unknown = outcome_of_unknown_name(error, places[-1], plan)
        if unknown:
            return unknown
    if isinstance(error, unittest.SkipTest):
        return skipped(error)

    own = [place for place in places if place.path in plan.students]
    teachers = [place for place in places if place.path in plan.teachers]
    is_importing = bool(own) and own[0].function == "<module>"
    text = text_of(error, plan)
    if isinstance(error, SystemExit):
        text = "Your code ended the program before the test was over"
    elif isinstance(error, EOFError) and own:
        text = "Your code asked for input, and the test gives none"
    lines = [text + (f" ({own[-1].path}, line {own[-1].line})" if own else "")]
    if is_importing:
        advice = GUARD_IT if isinstance(error, SystemExit | EOFError) else ""
        lines.append(f"This happened while {own[0].path} was imported. {advice}")
    elif teachers:
        lines.append(statement_at(teachers[-1], plan))
    if type(error).__name__ == "TimeoutExpired":
        return Outcome("late", "\n".join(lines))
    is_assertion = isinstance(error, AssertionError) or type(error).__name__ == "Failed"
    return Outcome("failed" if is_assertion else "crashed", "\n".join(lines))


def fault_of(error: BaseException, plan: Plan) -> Fault:
    """For an error while the tests were listed."""
    if isinstance(error, Fault):
        return error
    if isinstance(error, SyntaxError):
        path = plan.path_of(error.filename)
        return Fault(path, error.lineno or 0, f"this is not Python: {error.msg}", "Correct it.")
    places = [place for place in places_of(error, plan) if place.path in plan.teachers]
    path, line, _ = places[-1] if places else Place("", 0, "")
    if isinstance(error, ModuleNotFoundError) and error.name:
        return StandIns.unknown_module(path, line, [error.name])
    remedy = "Correct it."
    if not plan.students:
        remedy += f" Does this line need the student's code? {NAME_A_REFERENCE}"
    return Fault(path, line, f"the tests cannot be loaded: {text_of(error, plan)}", remedy)
