"""`grade` and `ci` find the student's own function among the files that were handed out."""

import pytest
import yaml
from classroom import Classroom, zipped
from function_problems import (
    DRIVER_C,
    FILES_C,
    OWN_MAIN_C,
    RIGHT_C,
    RIGHT_PY,
    SECRET,
    STARTER_C,
    WRONG_C,
    write_problem,
)

from support import needs

pytestmark = needs("gcc", "python3")

TOOLS_C = "int unit(void) { return 1; }\n"
HANDED_OUT = FILES_C | {"tools.c": TOOLS_C, "calc.c": STARTER_C}

TESTS_PY = f"""import unittest
from calc import twice

class Twice(unittest.TestCase):  # {SECRET}
    def test_zero(self):
        self.assertEqual(twice(0), 0)
    def test_three(self):
        self.assertEqual(twice(3), 6)
"""
STARTER_PY = "def twice(n):\n    return 0\n"


@pytest.fixture
def room(gauntlet):
    made = Classroom(gauntlet)
    made.assign(["./p"])
    return made


def write_function_problem(gauntlet, **keys):
    files = FILES_C | {"tools.c": TOOLS_C, "starter/calc.c": STARTER_C}
    provide = [*FILES_C, "tools.c"]
    write_problem(gauntlet, files, submit="calc.c", provide=provide, starter="starter", **keys)


def totals(room):
    """Each total ends in "?" if it is unsettled."""
    return {r["student"]: r["total"] + "?" * ("unsettled" in r["remarks"]) for r in room.table()}


def check(room, expected):
    """`expected` is {student: (total, files)}."""
    for student, (_, files) in expected.items():
        room.hand_in({f"{student}/{name}": text for name, text in files.items()})
    room.grade()
    assert totals(room) == {student: total for student, (total, _) in expected.items()}
    for page in room.out.rglob("*.html"):
        assert SECRET not in page.read_text()


@pytest.mark.parametrize("reveal", ["cases", "verdicts"])
def test_the_students_work_is_chosen_with_samples_and_without(room, reveal):
    write_function_problem(room.gauntlet, reveal=reveal)
    check(
        room,
        {
            "tidy": ("10", HANDED_OUT | {"calc.c": RIGHT_C}),
            "lazy": ("0", HANDED_OUT),
            "copied": ("10", HANDED_OUT | {"calc (1).c": RIGHT_C}),
            "renamed": ("10", HANDED_OUT | {"mine.c": RIGHT_C}),
            "halfway": ("5", HANDED_OUT | {"calc_final.c": WRONG_C}),
            "unfinished": ("0", HANDED_OUT | {"mine.c": RIGHT_C.replace(";", "")}),
            "nameless": ("10", {"tools.c": TOOLS_C, "mine.c": RIGHT_C, "demo.c": DRIVER_C}),
            "testing": ("5", {"calc.c": WRONG_C, "main.c": OWN_MAIN_C}),
            "trying": ("5", {"mine.c": WRONG_C, "main.c": OWN_MAIN_C}),
            "folders": ("10", {"given/calc.c": STARTER_C, "lab/calc.c": RIGHT_C}),
        },
    )
    graded = {r["student"]: r["submission"] for r in room.report()["results"]}
    assert graded["unfinished"] == "mine.c"
    reasons = {one["name"]: one.get("reason") for one in room.student("renamed")["files"]}
    assert reasons["calc.c"] == "is an unchanged copy of a file that was handed out"


def test_a_canvas_download_with_several_problems(room):
    write_function_problem(room.gauntlet, reveal="verdicts")
    driver = {"main.py": "import halves\nprint(halves.half(int(input())))\n"}
    starter = "def half(n):\n    pass\n"
    half = "def half(n):\n    return n // 2\n"
    write_problem(
        room.gauntlet,
        driver | {"halves.py": starter},
        name="q",
        cases=[("8\n", "4\n")],
        submit="halves.py",
        provide="main.py",
        starter="halves.py",
    )
    room.assign(["./p", "./q"])
    room.grade_zip(
        {
            "ash_1_11_calc-1.c": RIGHT_C,
            "ash_1_12_Halves-2.py": half,
            "birch_2_21_lab.zip": zipped(
                HANDED_OUT | driver | {"halves.py": starter, "a.c": RIGHT_C, "b.py": half}
            ),
            "cedar_3_31_birch_3_calc.c": WRONG_C,
        }
    )
    assert totals(room) == {"ash": "20", "birch": "20", "cedar": "5"}


def write_tests_problem(gauntlet, reveal, *more_groups):
    unit = {"name": "unit", "points": 10, "scoring": "sum", "tests": "test_calc.py"}
    write_problem(
        gauntlet,
        {"test_calc.py": TESTS_PY, "starter/calc.py": STARTER_PY},
        cases=[],
        more_groups=[unit | {"reveal": reveal}, *more_groups],
        submit="calc.py",
        starter="starter",
    )


def test_unit_tests_serve_as_samples(room):
    write_tests_problem(room.gauntlet, "cases")
    wrong = RIGHT_PY.replace("2 *", "3 *")
    split = "from calc_parts import TWO\n" + RIGHT_PY.replace("2 *", "TWO *")
    check(
        room,
        {
            "kept": ("10", {"calc.py": RIGHT_PY, "test_calc.py": TESTS_PY + "# mine\n"}),
            "lazy": ("5", {"calc.py": STARTER_PY, "test_calc.py": TESTS_PY}),
            "renamed": ("10", {"calc.py": STARTER_PY, "work.py": RIGHT_PY}),
            "second": ("10", {"calc.py": wrong, "again.py": RIGHT_PY}),
            "split": ("10", {"calc_parts.py": "TWO = 2\n", "work.py": split}),
            "helped": ("10", {"calc.py": "from more import twice\n", "more.py": RIGHT_PY}),
        },
    )


def test_hidden_unit_tests_never_choose_a_file(room):
    write_tests_problem(room.gauntlet, "verdicts")
    wrong = RIGHT_PY.replace("2 *", "3 *")
    check(
        room,
        {
            "second": ("5?", {"calc.py": wrong, "again.py": RIGHT_PY}),
            "renamed": ("10", {"calc.py": STARTER_PY, "work.py": RIGHT_PY}),
        },
    )


def test_a_helper_source_stays_where_only_unit_tests_compile(room):
    tests = '#include <assert.h>\n#include "calc.h"\nint main(void) { assert(twice(3) == 6); }\n'
    write_problem(
        room.gauntlet,
        {"calc_test.c": tests, "calc.h": FILES_C["calc.h"]},
        cases=[],
        more_groups=[{"name": "unit", "points": 10, "tests": "calc_test.c"}],
        submit="calc.c",
        provide="calc.h",
    )
    helped = "int unit(void);\n" + RIGHT_C.replace("2 *", "2 * unit() *")
    check(
        room,
        {
            "helped": ("10", {"calc-1.c": helped, "more.c": TOOLS_C, "calc_test.c": tests}),
            "alone": ("0", {"calc.c": helped}),
        },
    )


def test_points_for_rules_do_not_show_that_a_file_is_the_answer(room):
    write_function_problem(
        room.gauntlet, more_groups=[{"name": "rules", "points": 2, "forbid": ["goto"]}]
    )
    jumping = STARTER_C.replace("return", "goto end; end: return")
    check(
        room,
        {
            "written": ("2?", {"calc.c": STARTER_C, "answer.pdf": "%PDF-1.4"}),
            "jumping": ("0", {"calc.c": jumping, "first.c": RIGHT_C.replace("2 *", "7 *")}),
            "right": ("12", {"calc.c": RIGHT_C}),
        },
    )


def test_ci_grades_the_work_in_a_repository_with_everything_that_was_handed_out(room):
    write_function_problem(room.gauntlet, reveal="verdicts")
    for name, text in (HANDED_OUT | {"src/calc.c": RIGHT_C}).items():
        room.gauntlet.write(f"repo/{name}", text)
    report = room.gauntlet.folder / "report.yaml"
    command = ["ci", "--assignment", room.gauntlet.folder / "assignment.yaml", "--report", report]
    repo = room.gauntlet.folder / "repo"
    room.gauntlet.run(*command, cwd=repo)
    result = yaml.safe_load(report.read_text())["results"][0]
    assert (result["submission"], result["score"]) == ("src/calc.c", 10)

    write_tests_problem(room.gauntlet, "cases")
    for name, text in {"calc.py": RIGHT_PY, "tests/test_calc.py": TESTS_PY}.items():
        room.gauntlet.write(f"repo/{name}", text)
    room.gauntlet.run(*command, cwd=repo)
    result = yaml.safe_load(report.read_text())["results"][0]
    assert (result["submission"], result["score"]) == ("calc.py", 10)


def test_a_starter_that_only_calls_the_students_work_stays_the_program(room):
    main = "import calc\nprint(calc.twice(int(input())))\n"
    write_problem(room.gauntlet, {"starter/main.py": main}, starter="starter")
    sent = {"main.py": main, "calc.py": RIGHT_PY}
    check(room, {"tidy": ("10", sent), "playing": ("10", sent | {"play.py": "print(input())\n"})})
