"""`gauntlet verify` on problems that have more than inputs and answers."""

from test_rules import write_problem
from test_verify import findings

from support import needs

TOOL = """import sys
if len(sys.argv) != 2:
    sys.exit("usage: count FILE")
count = len(open(sys.argv[1]).read())
open("count.txt", "w").write(str(count))
print("Count:", count)
"""
TOOL_CASES = [
    {"name": "usage", "exit": 1, "expect": "", "stderr": {"contains": "usage"}},
    {"name": "pattern", "args": ["a"], "expect": {"matches": "Count: *3"}},
    {"name": "writes", "args": ["a"], "writes": {"count.txt": "three"}},
    {"name": "ending", "args": ["a"], "compare": "ending", "expect": "3"},
    {"name": "numbers", "run": "{program} a | cat", "compare": "numbers", "expect": "3"},
]
UNIT = {"name": "unit", "points": 80, "scoring": "sum", "tests": "test_twice.py"}
RULES = {"name": "rules", "points": 20, "forbid": ["sum"]}


def verify(gauntlet, *arguments, expect=0):
    return gauntlet.report("verify", "p", *arguments, expect=expect)["problems"][0]


def write_unit_problem(gauntlet, starter, *groups, **settings):
    gauntlet.write(
        "p/test_twice.py",
        "import unittest\nfrom twice import twice\nclass Twice(unittest.TestCase):\n"
        "    def test_zero(self): self.assertEqual(twice(0), 0)\n"
        "    def test_one(self): self.assertEqual(twice(1), 2)\n",
    )
    gauntlet.write("p/reference.py", "def twice(n):\n    return 2 * n\n")
    gauntlet.write("p/starter/twice.py", f"def twice(n):\n    return {starter}\n")
    files = {"submit": "twice.py", "reference": "reference.py", "starter": "starter"}
    write_problem(gauntlet, *groups, **files, **settings)


def test_the_rules_of_a_tool_raise_no_false_alarm(gauntlet):
    gauntlet.write("p/a", "abc")
    gauntlet.write("p/three", "3")
    gauntlet.write("p/tool.py", TOOL)
    groups = [{"name": case["name"], "points": 20, "cases": [case]} for case in TOOL_CASES[:3]]
    groups.append({"name": "modes", "points": 0, "cases": TOOL_CASES[3:]})
    write_problem(gauntlet, *groups, files={"a": "a"}, reference="tool.py", brute_force="tool.py")
    found = verify(gauntlet)
    assert findings(found, "errors") + findings(found, "warnings") == []
    assert found["solutions"][0]["score"] == 60


def test_a_problem_without_a_whole_program_is_sound(gauntlet):
    gauntlet.write("p/sums.py", "def twice(n):\n    return sum([n, n])\n")
    write_unit_problem(
        gauntlet,
        "None",
        UNIT,
        {**RULES, "require_pass": "unit"},
        brute_force="sums.py",
        solutions=[{"program": "sums.py", "verdict": "WA", "score": 80}],
    )
    found = verify(gauntlet, "--mutate")
    assert findings(found, "errors") + findings(found, "warnings") == []
    summaries = {check["name"]: check["summary"] for check in found["checks"]}
    assert summaries["starter"] == "it earns 0 of 100"
    assert summaries["brute-force"] == "compared with 2 answers"


def test_points_that_need_no_work_are_named(gauntlet):
    lint = {"name": "lint", "points": 5, "command": "true", "require_pass": "rules"}
    write_unit_problem(gauntlet, "0", UNIT, RULES, lint)
    assert findings(verify(gauntlet), "warnings") == [
        ("starter", "the starter earns points: 40 in 'unit', 20 in 'rules', 5 in 'lint'"),
        ("rules", "a program that does nothing useful can earn group 'rules'"),
        ("rules", "a program that does nothing useful can earn group 'lint'"),
    ]


def test_the_starter_must_not_earn_all_and_the_reference_must(gauntlet):
    write_unit_problem(gauntlet, "n + n", UNIT)
    assert findings(verify(gauntlet, expect=1), "errors") == [
        ("starter", "the starter earns full marks: 80 in 'unit'")
    ]
    write_unit_problem(gauntlet, "0", UNIT, {**RULES, "require": ["recursion"]})
    ((check, cause),) = findings(verify(gauntlet, expect=1), "errors")
    assert check == "solutions" and "rules/require-recursion" in cause


@needs("valgrind")
def test_mutants_meet_unit_tests_and_valgrind(gauntlet):
    gauntlet.write(
        "p/tests.c", "#include <assert.h>\nint one(void);\nint main(void) { assert(one() == 1); }\n"
    )
    gauntlet.write(
        "p/reference.c",
        "#include <stdlib.h>\nint one(void) {\n  void *p = malloc(sizeof p);\n  free(p);\n  return 1;\n}\n",
    )
    write_problem(
        gauntlet,
        {"name": "unit", "points": 80, "tests": "tests.c"},
        {"name": "leaks", "points": 20, "memcheck": "unit"},
        submit="one.c",
        reference="reference.c",
    )
    found = verify(gauntlet, "--mutate")
    assert findings(found, "warnings") == []
    assert found["mutation"]["killed"] >= 3
    assert [one for one in found["mutation"]["survivors"] if "free" in one["before"]] == []
