"""Each kind of assignment gets the same grade from every command, and keeps what it hides."""

import json
import re
import shutil
import zipfile

import pytest
import yaml
from ci_support import gradescope_metadata

from support import ROOT, needs

EXAMPLES = sorted((ROOT / "ci/examples/assignments").iterdir())

# Each test packs the binary, or runs every framework.
pytestmark = [pytest.mark.unsanitized, needs("g++", "python3", "javac", "valgrind")]


# For the problems that only unit tests run.
PUBLIC_TESTS = {
    "bank-account": (
        "OpenTest.java",
        "class OpenTest { @org.junit.jupiter.api.Test void open() {} }",
    ),
    "rooks-function": ("open_test.cpp", "#include <gtest/gtest.h>\nTEST(Open, One) {}\n"),
    "word-count": ("test_open.py", "def test_open():\n    pass\n"),
}


def settings_of(problem):
    return yaml.safe_load((problem / "gauntlet.yaml").read_text())


def write_course(gauntlet, reveal):
    """Copies the examples, and gives all their groups this `reveal`, but for one new public one."""
    for example in EXAMPLES:
        settings = settings_of(example)
        for group in settings["groups"]:
            group["reveal"] = reveal
        shutil.copytree(example, gauntlet.folder / "course" / example.name)
        if reveal != "cases":
            public = {"forbid": ["goto"]}
            if example.name in PUBLIC_TESTS:
                name, text = PUBLIC_TESTS[example.name]
                gauntlet.write(f"course/{example.name}/{name}", text)
                public = {"reveal": "cases", "tests": name}
            settings["groups"].append({"name": "open", "points": 0, **public})
        gauntlet.write(f"course/{example.name}/gauntlet.yaml", yaml.safe_dump(settings))
    problems = [f"./{example.name}" for example in EXAMPLES]
    settings = {"format": "gauntlet-assignment/1", "problems": problems}
    return gauntlet.write("course/assignment.yaml", yaml.safe_dump(settings))


def wrong_program(example):
    return min((example / "wrong").iterdir())


def hand_in(gauntlet, folder):
    """A wrong program for each problem, under the name that the problem wants."""
    for example in EXAMPLES:
        program = wrong_program(example)
        file = next(program.iterdir()) if program.is_dir() else program
        name = settings_of(example).get("submit", example.name + file.suffix)
        gauntlet.write(f"{folder}/{example.name}/{name}", file.read_bytes())
    return gauntlet.folder / folder


def scores_of(results):
    return {
        (result["problem"], group["name"]): group["score"]
        for result in results
        for group in result["groups"]
    }


def true_scores(gauntlet):
    results = [gauntlet.judge(f"course/{e.name}", wrong_program(e), expect=1) for e in EXAMPLES]
    assert all(result["verdict"] != "CE" for result in results)
    return scores_of(results)


def results_in(file):
    return yaml.safe_load(file.read_text())["results"]


@pytest.mark.long
def test_grade_and_both_kinds_of_bundle_agree_with_judge(gauntlet):
    assignment = write_course(gauntlet, "cases")
    wanted = true_scores(gauntlet)

    for student in ("ann", "bob"):
        hand_in(gauntlet, f"class/{student}")
    gauntlet.run("grade", "class", "--assignment", assignment, "--out", "graded")
    graded = results_in(gauntlet.folder / "graded/students/ann/report.yaml")
    assert scores_of(graded) == wanted
    assert not any(result.get("unsettled") for result in graded)

    done = gauntlet.run("bundle", assignment, "--ci", "gitlab", "--out", "mine")
    assert "may differ" not in done.stderr
    gauntlet.run("bundle", assignment, "--ci", "gradescope", "--out", "autograder.zip")
    shutil.rmtree(gauntlet.folder / "course")

    mine = hand_in(gauntlet, "mine")
    gauntlet.run("ci", cwd=mine, expect=1)
    assert scores_of(results_in(mine / "gauntlet-results/report.yaml")) == wanted
    script = (mine / ".gauntlet/install-packages").read_text()
    assert {"libgmock-dev", "python3-pytest", "valgrind"} <= set(re.findall(r"[\w-]+", script))

    with zipfile.ZipFile(gauntlet.folder / "autograder.zip") as bundle:
        bundle.extractall(gauntlet.folder / "autograder/source")
    root = hand_in(gauntlet, "autograder/submission").parent
    assert (root / "source/install-packages").read_text() == script
    gauntlet.write("autograder/submission_metadata.json", gradescope_metadata())
    gauntlet.run("ci", "--assignment", next((root / "source").rglob("assignment.yaml")), cwd=root)
    sent = json.loads((root / "results/results.json").read_text())
    assert sent["score"] == pytest.approx(sum(wanted.values()), abs=0.05)


def test_a_bundle_holds_no_hidden_test_and_no_solution(gauntlet):
    assignment = write_course(gauntlet, "verdicts")
    gauntlet.run("bundle", assignment, "--ci", "gitlab", "--out", "mine")
    files = (gauntlet.folder / "mine/.gauntlet/problems").rglob("*")
    shipped = {file.read_bytes() for file in files if file.is_file()}
    secrets = []
    for example in EXAMPLES:
        settings = settings_of(example)
        names = [settings["reference"], *(g["tests"] for g in settings["groups"] if "tests" in g)]
        for path in (example / name for name in names):
            secrets += [path] if path.is_file() else path.iterdir()
    assert len(secrets) > len(EXAMPLES)
    assert [path for path in secrets if path.read_bytes() in shipped] == []


SPLIT = """format: gauntlet-problem/1
submit: twice.py
groups:
  - {name: open, points: 1, reveal: cases, tests: test_twice.py, only: "*one"}
  - {name: hidden, points: 1, tests: test_twice.py, only: "*secret"}
"""
SPLIT_TESTS = """import unittest
from twice import twice
class Twice(unittest.TestCase):
    def test_one(self):
        self.assertEqual(twice(1), 2)
    def test_secret(self):
        self.assertEqual(twice(3500001), 7000002)
"""


@pytest.fixture
def split(gauntlet):
    gauntlet.write("p/gauntlet.yaml", SPLIT)
    gauntlet.write("p/test_twice.py", SPLIT_TESTS)
    return gauntlet.write("a.yaml", "format: gauntlet-assignment/1\nproblems: [./p]\n")


def test_a_bundle_refuses_a_file_with_public_and_hidden_tests(gauntlet, split):
    done = gauntlet.run("bundle", split, "--ci", "gitlab", "--out", "mine", expect=2)
    assert "holds the tests of the hidden group 'hidden'" in done.stderr


def test_rules_alone_are_no_public_part_of_a_problem_with_hidden_tests(gauntlet, split):
    settings = (
        SPLIT.replace("reveal: cases, ", "") + "  - {name: rules, points: 1, forbid: [for]}\n"
    )
    gauntlet.write("p/gauntlet.yaml", settings)
    done = gauntlet.run("bundle", split, "--ci", "gitlab", "--out", "mine", expect=2)
    assert "has no case that students may see" in done.stderr


def test_only_revealed_assertions_reach_a_student(gauntlet, split):
    for student in ("ann", "bob"):
        gauntlet.write(f"class/{student}/twice.py", "def twice(n):\n    return 41 * n\n")
    gauntlet.run("grade", "class", "--assignment", split, "--out", "graded")
    page = (gauntlet.folder / "graded/students/ann/feedback.html").read_text()
    assert "41 != 2" in page and "7000002" not in page
    assert "7000002" in (gauntlet.folder / "graded/students/ann/report.yaml").read_text()


def test_a_slip_in_a_test_or_a_rule_unsettles_those_who_fail_it(gauntlet, split):
    right = gauntlet.write("p/twice.py", "def twice(n):\n    return 2 * n\n")
    settings = SPLIT + "  - {name: rules, points: 1, forbid: [for, while], require: [RULE]}\n"
    settings += "reference: twice.py\n"

    def flags(rule, tests):
        gauntlet.write("p/gauntlet.yaml", settings.replace("RULE", rule))
        gauntlet.write("p/test_twice.py", tests)
        return [flag["text"] for flag in gauntlet.judge("p", right).get("flags", [])]

    assert flags("return", SPLIT_TESTS) == []
    assert "fails case hidden/" in flags("return", SPLIT_TESTS.replace("7000002", "7"))[0]
    assert "fails case rules/" in flags("return in twic", SPLIT_TESTS)[0]
    looping = gauntlet.write("twice.py", "for n in []:\n    while n:\n        pass\n")
    rules = gauntlet.judge("p", looping)["groups"][2]["cases"]
    assert [case["verdict"] for case in rules] == ["WA"] * 3


def test_single_unit_tests_can_be_chosen_and_none_can_be_exported(gauntlet, split):
    program = gauntlet.write("twice.py", "def twice(n):\n    return 2\n")
    assert gauntlet.judge("p", program, "--group", "open", expect=0)["max_score"] == 1
    name = gauntlet.judge("p", program)["groups"][1]["cases"][0]["name"]
    assert gauntlet.judge("p", program, "--case", f"hidden/{name}", expect=1)["max_score"] == 1
    assert "no case 'x'" in gauntlet.run("judge", "p", program, "--case", "x", expect=2).stderr
    done = gauntlet.run("export", "p", "--format", "icpc", "--out", "out", expect=2)
    assert "Group open (worth 1) is left out, since the format has no unit tests" in done.stderr


def test_doctor_lists_the_frameworks_and_valgrind(gauntlet):
    said = gauntlet.run("doctor").stdout
    for name in ("GoogleTest", "Catch2", "doctest", "unittest", "pytest", "JUnit 4", "JUnit 5"):
        assert re.search(rf"{name} +tests +(installed|missing \(on Debian)", said, re.M), name
    assert re.search(r"valgrind +memcheck +installed", said)
