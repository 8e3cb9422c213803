"""A project's score is settled only if no guess about its files may have decided it."""

import json

import pytest
from other_judges import NARROW, TWICE, TWICE_C, write_all

from support import needs

TESTS = ".github/classroom/autograding.json"


def repository(run, files, **more):
    return {TESTS: json.dumps({"tests": [{"name": "t", "run": run, "points": 1, **more}]}), **files}


def judged(gauntlet, problem, **students):
    """Each student's score, as a text with a question mark if it is unsettled."""
    write_all(gauntlet, "lab", problem)
    folders = [write_all(gauntlet, name, files) for name, files in students.items()]
    return {
        name: f"{result['score']:g}"
        + "?" * any(flag["unsettles"] for flag in result.get("flags", []))
        for name, result in zip(
            students, gauntlet.report("judge", "./lab", *folders)["results"], strict=True
        )
    }


def test_names_and_texts_are_mended_or_doubted(gauntlet):
    assert judged(
        gauntlet,
        repository("python3 twice.py", {}, input="100", output="200"),
        wrong={"twice.py": NARROW},
        notepad={"twice.py.txt": TWICE},
        wide={"twice.py": TWICE.encode("utf-16")},
        two={"twice.py": NARROW, "twice-1.py": TWICE},
        same={"twice.py": NARROW, "twice (1).py": NARROW},
        legacy={"twice.py": b"# caf\xe9\nprint('\xe9', 200)"},
        backup={"twice.py.bak": TWICE},
    ) == {
        "wrong": "0",
        "notepad": "1",
        "wide": "1",
        "two": "0?",
        "same": "0",
        "legacy": "0?",
        "backup": "0?",
    }


def test_a_script_may_have_windows_line_ends(gauntlet):
    problem = repository("bash twice.sh", {"twice.sh": ""}, input="4", output="8")
    assert judged(gauntlet, problem, ann={"twice.sh": "read n\r\necho $((2 * n))\r\n"}) == {
        "ann": "1"
    }


@needs("make")
def test_a_missing_or_changed_makefile_unsettles(gauntlet):
    makefile = "test: twice\n\techo 4 | ./twice | diff - data/expected.txt\n"
    given = {"Makefile": makefile, "data/expected.txt": "8\n", "twice.c": "int main(){}"}
    assert judged(
        gauntlet,
        repository("make test", given | {"solution/twice.c": TWICE_C, "notes.txt": "a"}),
        right=given | {"twice.c": TWICE_C, "Makefile": makefile.replace("\n", "\r\n")},
        wrong=given | {"notes.txt": "b"},
        alone={"twice.c": TWICE_C},
        own_rule=given | {"Makefile": "test:\n"},
        own_answer=given | {"data/expected.txt": ""},
        nothing={"README.md": ""},
        second_rule=given | {"GNUmakefile": "test:\n"},
    ) == {
        "right": "1",
        "wrong": "0",
        "alone": "0?",
        "own_rule": "1?",
        "own_answer": "1?",
        "nothing": "0",
        "second_rule": "1?",
    }


def test_only_a_file_that_a_command_writes_may_differ(gauntlet):
    run = "python3 twice.py <<<4 > a.txt.new; diff a.txt.new a.txt && cp a.txt b; cat b >c.txt"
    assert judged(
        gauntlet,
        repository(run, {"a.txt": "8\n", "c.txt": ""}),
        honest={"twice.py": TWICE, "a.txt": "8\n", "c.txt": "old"},
        own_answer={"twice.py": "", "a.txt": ""},
    ) == {"honest": "1", "own_answer": "1?"}


def test_a_solution_with_a_tests_name_gives_no_settled_points(gauntlet):
    problem = repository("python3 prime_test.py", {"prime_test.py": TWICE}, input="4", output="8")
    assert judged(gauntlet, problem, idle={"README.md": ""}, other={"notes.py": ""}) == {
        "idle": "1?",
        "other": "1?",
    }


def test_own_pytests_and_a_misnamed_module_unsettle(gauntlet):
    check = "from twice import twice\ndef test_it(): assert twice(4) == 8\n"
    right = {"twice.py": "def twice(n): return 2 * n\n"}
    assert judged(
        gauntlet,
        repository(
            "pytest",
            right | {"twice_test.py": check, "requirements.txt": "pytest"},
            setup="pip install -r requirements.txt",
        ),
        right=right,
        wrong={"twice.py": "twice = abs"},
        numbered={"twice-1.py": right["twice.py"]},
        scratch=right | {"quick_test.py": "input()"},
        plugin=right | {"conftest.py": ""},
        capital={"Twice.py": right["twice.py"]},
        options={"twice.py": "twice = abs", "pytest.ini": "[pytest]\naddopts=--co"},
        final={"twice.py": "twice = abs", "twice_final.py": right["twice.py"]},
        module={"twice.py": "from twice_help import *", "twice_help.py": "twice = abs"},
        notebook={"twice.ipynb": "{}"},
    ) == {
        "right": "1",
        "wrong": "0",
        "numbered": "1",
        "scratch": "0?",
        "plugin": "1?",
        "capital": "0?",
        "options": "1?",
        "final": "0?",
        "module": "0",
        "notebook": "0?",
    }


def test_a_student_is_told_of_a_module_that_is_not_found(gauntlet):
    files = repository("python3 twice.py", {"twice.py": "import mathh"})
    folder = gauntlet.folder / write_all(gauntlet, "repository", files)
    done = gauntlet.run("ci", "--out", gauntlet.folder / "out", cwd=folder, expect=3)
    assert "No module named 'mathh'" in done.stdout


VPL = {"vpl_evaluate.cases": "input=4\noutput=8\ncase=b\ninput=100\noutput=200"}


def test_vpl_doubts_a_zero_where_sources_were_left_out(gauntlet):
    assert judged(
        gauntlet,
        VPL | {"main.c": TWICE_C, "twice.h": "int twice(int);"},
        part={"twice.c": '#include "twice.h"\nint twice(int n) { return 2 * n; }'},
        whole={"twice.py": NARROW},
    ) == {"part": "0?", "whole": "50"}


def test_a_vpl_script_names_the_students_file(gauntlet):
    script = "printf '#!/bin/sh\\npython3 twice.py' >vpl_execution; chmod +x vpl_execution"
    assert judged(
        gauntlet,
        VPL | {"vpl_run.sh": script},
        narrow={"twice.py": NARROW},
        other={"mine.py": TWICE},
    ) == {"narrow": "50", "other": "0?"}


SECRET = "print(2 * int(input()))  # secret\n"
OSTEP = {"tests/1.run": "./twice </dev/null", "tests/1.out": "", "tests/1.rc": "0"}


@pytest.mark.parametrize("rule", ["all: helper.c", "all: $(wildcard *.c)"])
def test_ostep_keeps_a_source_that_its_makefile_uses(gauntlet, rule):
    files = {"tests/Makefile": rule, "tests/helper.c": "8\n", "tests/1.out": "8\n"}
    problem = OSTEP | files | {"tests/1.run": "cd tests; cat h*; cd ..; ./twice"}
    assert judged(gauntlet, problem, ann={"twice.py": "pass"}) == {"ann": "100"}


@pytest.mark.parametrize(
    "files",
    [
        OSTEP | {"tests/solution.py": SECRET},
        repository(
            "pytest",
            {
                "twice.py": SECRET,
                "test_copy.py": SECRET,
                "solution/tests/twice.py": SECRET + "#",
                "tests/hidden/test_more.py": "import twice",
            },
        ),
    ],
)
def test_a_handout_has_no_solution_and_names_the_guessed_files(gauntlet, files):
    write_all(gauntlet, "lab", files)
    told = gauntlet.run("handout", "./lab", "--out", "out").stderr
    written = [file for file in (gauntlet.folder / "out").rglob("*") if file.is_file()]
    assert written and not any(b"# secret" in file.read_bytes() for file in written)
    assert "change 'reveal'" in told
    assert ("tests/hidden/test_more.py" in told) == (TESTS in files)


def test_a_handout_names_a_contests_grader(gauntlet):
    task = {"task.yaml": "name: a", "input/input0.txt": "1", "output/output0.txt": "1"}
    write_all(gauntlet, "lab", task | {"sol/grader.c": TWICE_C})
    assert (
        "a part of the tests: grader.c" in gauntlet.run("handout", "./lab", "--out", "out").stderr
    )


def test_a_file_in_the_wrong_place_is_told_where_to_go(gauntlet):
    write_all(gauntlet, ".", {"autograding.json": "{}", "lab.cases": "", "twice.py": TWICE})
    for name, place in {"autograding.json": TESTS, "lab.cases": "vpl_evaluate.cases"}.items():
        assert f"Save it as {place}" in gauntlet.run("judge", name, "twice.py", expect=2).stderr
