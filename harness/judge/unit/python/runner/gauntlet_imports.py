"""What the tests get when they import something of the student's that is not there."""

import ast
import builtins
import importlib.abc
import importlib.machinery
import importlib.util
import inspect
import os
import sys
import types
from typing import Any, NoReturn

from gauntlet_plan import Fault, Plan, top_module_of

NAME_A_REFERENCE = "Name a right program under 'reference'."


class StandIns(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    """Takes the place of the student's modules while the tests are listed."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.modules: set[str] = set()
        self.was_asked = False  # for a truth value, or to compare itself
        self._counted_at: tuple[str, int] | None = None
        self._type = stand_in_type(self)

    def stand_in(self, name: str) -> type:
        made: type = self._type(name, (Exception,), {})
        return made

    def install(self) -> None:
        plan = self.plan
        missing = [
            (name, path, line, is_tried)
            for path in plan.teachers_code()
            for name, line, is_tried in plan.imports_of(path)
            if name not in sys.modules and not importlib.util.find_spec(name)
        ]
        needed = {name for name, _, _, is_tried in missing if not is_tried}
        if plan.students:
            self.modules = set()
        elif plan.declared:
            self.modules = {*plan.declared, *plan.solved}
        elif len(needed) > 1:
            self.modules = set(plan.solved)
        else:
            self.modules = needed or {name for name, _, _, _ in missing}
        for name, path, line, is_tried in missing:
            if not is_tried and path in plan.tests and name not in self.modules:
                raise self.unknown_module(path, line, sorted(needed - self.modules))
        if not plan.declared and not self.modules and not self._imports_a_students_file():
            # A library or a file of the teacher's may have the name, and pass for every student.
            cause = "nothing shows which file of the student's these tests are for"
            raise Fault(plan.tests[0], 0, cause, "Name that file under 'submit'.")
        sys.meta_path.insert(0, self)

    def _imports_a_students_file(self) -> bool:
        plan = self.plan
        own = {top_module_of(path) for path in plan.students if os.path.exists(path)}
        return any(
            name in own for path in plan.teachers_code() for name, _, _ in plan.imports_of(path)
        )

    @staticmethod
    def unknown_module(path: str, line: int, names: list[str]) -> Fault:
        return Fault(
            path,
            line,
            f"the tests import {' and '.join(map(repr, names))}, which {sys.executable} cannot find",
            "Install what is a library. Name a student's file under 'submit', and your own under "
            "'provide'.",
        )

    def note_counting(self) -> None:
        caller = sys._getframe(2)
        while caller.f_back and self.plan.path_of(caller.f_code.co_filename) not in (
            self.plan.teachers
        ):
            caller = caller.f_back
        path = self.plan.path_of(caller.f_code.co_filename)
        self._counted_at = (path if path in self.plan.teachers else "", caller.f_lineno)

    def check_not_counted(self) -> None:
        if self._counted_at:
            path, line = self._counted_at
            cause = "which tests there are depends on values from the student's code"
            raise Fault(path, line if path else 0, cause, NAME_A_REFERENCE)

    def find_spec(
        self, name: str, path: object, target: object = None
    ) -> importlib.machinery.ModuleSpec | None:
        file = name.replace(".", "/")
        if name.split(".")[0] not in self.modules or f"{file}.py" in self.plan.teachers:
            return None
        if any(other.startswith(file + "/") for other in self.plan.teachers):
            return None
        return importlib.machinery.ModuleSpec(name, self, is_package=True)

    def exec_module(self, module: types.ModuleType) -> None:
        def attribute(name: str) -> object:
            if name == "__all__":
                return self._free_names(sys._getframe(1))
            if is_special(name):
                raise AttributeError(name)
            return self.stand_in(name)

        vars(module).update(__getattr__=attribute, __file__=module.__name__ + ".py")

    def _free_names(self, importer: types.FrameType) -> list[str]:
        """For `import *`: every name that the importing file uses and does not have yet."""
        path = self.plan.path_of(importer.f_code.co_filename)
        if path not in self.plan.teachers:
            return []
        names = {
            node.id for node in ast.walk(self.plan.tree_of(path)) if isinstance(node, ast.Name)
        }
        known = {*importer.f_globals, *vars(builtins)}
        return [name for name in names - known if not is_special(name)]


def is_special(name: str) -> bool:
    """Frameworks look for such names on every object that they meet."""
    return name.startswith(("__", "_pytest", "pytest", "_is_")) or name in (
        "load_tests",
        "setUpModule",
        "tearDownModule",
    )


def stand_in_type(owner: StandIns) -> type:
    """Its values allow anything. They are classes, which tests may extend or expect to be raised."""

    def same(self: type, *arguments: object, **options: object) -> type:
        return self

    def attribute(self: type, wanted: str) -> type:
        if is_special(wanted):
            raise AttributeError(wanted)
        return owner.stand_in(wanted)

    def answer(self: type, *other: object) -> bool:
        owner.was_asked |= owner.plan.path_of(sys._getframe(1).f_code.co_filename) in (
            owner.plan.teachers
        )
        return not other or self is other[0]

    def items(self: type) -> object:
        owner.note_counting()
        return iter(())

    def count(self: type) -> int:
        owner.note_counting()
        return 0

    members: dict[str, object] = {"__getattr__": attribute, "__hash__": type.__hash__}
    members.update(__iter__=items, __len__=count, __index__=count)
    for word in ("call", "getitem", "add", "radd", "sub", "rsub", "mul", "rmul", "neg", "truediv"):
        members[f"__{word}__"] = same
    for word in ("bool", "eq", "lt", "le", "gt", "ge", "contains"):
        members[f"__{word}__"] = answer
    return type("StandIn", (type,), members)


class MissingName(BaseException):
    def __init__(self, name: str, module: types.ModuleType) -> None:
        super().__init__(name)
        self.name = name
        self.obj = module


class MissingNames:
    """Lets `from stack import push, pop` succeed without a pop, for the tests that need none."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.used: MissingName | None = None
        self._import = builtins.__import__
        self._gaps: list[tuple[object, MissingName]] = []
        vars(builtins)["__import__"] = self._import_with_gaps

    def begin_test(self, function: Any) -> None:
        """Ends the importing. A test that names what is missing fails, whatever it does with it."""
        if builtins.__import__ == self._import_with_gaps:
            vars(builtins)["__import__"] = self._import
        function = inspect.unwrap(function) if self._gaps else None
        waiting = [function.__code__] if hasattr(function, "__code__") else []
        while waiting:
            code = waiting.pop()
            waiting.extend(part for part in code.co_consts if isinstance(part, types.CodeType))
            for gap, error in self._gaps:
                if any(function.__globals__.get(name) is gap for name in code.co_names):
                    self.used = self.used or error

    def _import_with_gaps(self, name: str, *arguments: Any, **options: Any) -> object:
        module = self._import(name, *arguments, **options)
        wanted = arguments[2] if len(arguments) > 2 else None
        if not wanted or not self.plan.is_students(module):
            return module
        lacking = [word for word in wanted if word != "*" and not hasattr(module, word)]
        if not lacking or not self._is_plain_import(sys._getframe(1)):
            return module
        names = {word: getattr(module, word, None) for word in wanted}
        names.update((word, self._gap(MissingName(word, module))) for word in lacking)
        return types.SimpleNamespace(**names)

    def _is_plain_import(self, importer: types.FrameType) -> bool:
        """Inside a `try` or a function, the teacher's code deals with the error itself."""
        path = self.plan.path_of(importer.f_code.co_filename)
        return path in self.plan.teachers and any(
            isinstance(node, ast.ImportFrom)
            and node.lineno <= importer.f_lineno <= (node.end_lineno or 0)
            for node in self.plan.tree_of(path).body
        )

    def _gap(self, error: MissingName) -> object:
        def fail(*arguments: object, **options: object) -> NoReturn:
            self.used = self.used or error
            raise error

        def attribute(gap: object, name: str) -> NoReturn:
            if is_special(name):
                raise AttributeError(name)
            fail()

        words = ("call", "getitem", "iter", "len", "instancecheck", "mro_entries")
        members = {f"__{word}__": fail for word in words}
        gap: object = type(error.name, (), {**members, "__getattr__": attribute})()
        self._gaps.append((gap, error))
        return gap
