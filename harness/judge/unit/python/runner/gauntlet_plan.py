"""The files in the working folder, whose they are, and the lines of a list of tests."""

import ast
import functools
import importlib.machinery
import os
import sys
import unittest
from collections.abc import Iterator


def take_file(name: str) -> str:
    with open(name, encoding="utf-8", errors="surrogateescape", newline="") as file:
        text = file.read()
    os.remove(name)
    return text


def top_module_of(path: str) -> str:
    return path.split("/")[0].removesuffix(".py")


def line_of(*fields: object) -> str:
    return "\t".join(" ".join(str(field).replace("\t", " ").splitlines()) for field in fields)


def file_aliases(path: str, name: str) -> list[str]:
    file = os.path.basename(path)
    return [file, f"{file}::{name}"]


class Listed:
    """A test of the list. Its aliases are other names by which a problem file may call it."""

    def __init__(
        self, test_id: str, name: str, aliases: list[str], function: object, is_skipped: bool
    ) -> None:
        self.test_id = test_id
        self.name = name
        self.aliases = aliases
        self.function = function
        self.is_skipped = is_skipped

    def line(self) -> str:
        weight = getattr(self.function, "__weight__", "")
        number = getattr(self.function, "__number__", self.name)
        return line_of("test", self.test_id, self.name, weight, number, *self.aliases)


class Fault(Exception):
    """A mistake in the teacher's files."""

    def __init__(self, file: str, line_number: int, cause: str, remedy: str) -> None:
        super().__init__(cause)
        self.fields = (file, line_number, cause, remedy)

    def line(self) -> str:
        return line_of("fault", *self.fields)


class Plan:
    def __init__(self) -> None:
        self.top = os.getcwd()
        parts: dict[str, list[str]] = {}
        for line in take_file(".gauntlet-plan").split("\n"):
            kind, _, path = line.partition("\t")
            parts.setdefault(kind, []).append(path)
        self.tests = parts.get("test", [])
        self.teachers = parts.get("teacher", [])
        self.students = parts.get("student", [])  # the main file comes first
        self.declared = [top_module_of(path) for path in parts.get("declared", [])]
        self.solved = [top_module_of(path) for path in parts.get("solved", [])]
        self.tree_of = functools.cache(self._parse)

    def _parse(self, path: str) -> ast.Module:
        with open(os.path.join(self.top, path), "rb") as file:
            return ast.parse(file.read(), path)

    def path_of(self, file: object) -> str:
        """The name of a file as the plan has it."""
        return os.path.normpath(str(file)).removeprefix(self.top + "/")

    def is_students(self, module: object) -> bool:
        return self.path_of(getattr(module, "__file__", "")) in self.students

    def teachers_code(self) -> list[str]:
        """Of the provided files, those that are not valid Python are left out."""
        code = [path for path in self.teachers if path.endswith(".py")]
        return [path for path in code if path in self.tests or self._parses(path)]

    def _parses(self, path: str) -> bool:
        try:
            self.tree_of(path)
        except (SyntaxError, ValueError):
            return False
        return True

    def imports_of(self, path: str) -> Iterator[tuple[str, int, bool]]:
        """Each module that the file imports, with its line and whether that is inside a `try`."""
        waiting: list[tuple[ast.AST, bool]] = [(self.tree_of(path), False)]
        while waiting:
            node, is_tried = waiting.pop()
            if isinstance(node, ast.Import):
                for alias in node.names:
                    yield alias.name.split(".")[0], node.lineno, is_tried
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                yield node.module.split(".")[0], node.lineno, is_tried
            elif not isinstance(node, ast.expr):
                is_tried |= isinstance(node, ast.Try) and bool(node.handlers)
                waiting.extend((child, is_tried) for child in ast.iter_child_nodes(node))

    def enter(self) -> None:
        """Lets the tests import the files of the working folder."""
        self._remove_rivals()
        for name in self.declared:
            sys.modules.pop(name, None)
        # A hidden folder holds the teacher's copies of the student's files, which must never run.
        paths = [path for path in [*self.tests, *self.students[:1]] if not path.startswith(".")]
        folders = [self.top, *(os.path.dirname(os.path.join(self.top, path)) for path in paths)]
        sys.path[:1] = dict.fromkeys(folders)
        # A file that ends in this call, without asking for __main__, would run all tests and exit.
        vars(unittest)["main"] = lambda *arguments, **options: None

    def _remove_rivals(self) -> None:
        """A student's file never stands in for a library that the tests or the framework use."""
        find = importlib.machinery.PathFinder.find_spec
        modules = {path: top_module_of(path) for path in self.students if path.endswith(".py")}
        rivals = {
            path: name for path, name in modules.items() if name not in self.declared and find(name)
        }
        if not rivals:
            return
        used = {name for path in self.teachers_code() for name, _, _ in self.imports_of(path)}
        for path, name in rivals.items():
            if name in used or name in sys.modules:
                os.remove(path)
