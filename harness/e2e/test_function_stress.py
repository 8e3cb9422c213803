"""`stress` and `--explain` through a driver, and beside groups that have no input to search."""

import pytest
from function_problems import (
    DRIVER_C,
    FILES_C,
    RIGHT_C,
    RIGHT_PY,
    SECRET,
    judge_all,
    write_problem,
)

from support import needs

pytestmark = needs("gcc", "make", "python3")

GENERATOR = "#!/bin/sh\necho $(($1 % 50))\n"
SEARCHABLE = {"reference": "right.c", "generators": {"n": "n.sh"}, "stress": ["n {seed}"]}
SUBTLE_C = RIGHT_C.replace("2 * n", "n == 7 ? 0 : 2 * n")
CRASHING_C = RIGHT_C.replace("{ return", "{\n  volatile int *none = 0;\n  *none = n;\n  return")
MAKEFILE = "calc: driver.c calc.c\n\t$(CC) -Wall -Werror -o calc driver.c calc.c\n"
UNIT = {"name": "unit", "points": 5, "tests": "calc_test.c"}
TESTS_C = '#include <assert.h>\n#include "calc.h"\nint main(void) { assert(twice(7) == 14); }\n'


def write_searchable(gauntlet, provide=(), **keys):
    files = {"right.c": RIGHT_C, "n.sh": GENERATOR, "Makefile": MAKEFILE, "calc_test.c": TESTS_C}
    provide = [*FILES_C, *provide]
    write_problem(gauntlet, FILES_C | files, submit="calc.c", provide=provide, **SEARCHABLE | keys)


def stress(gauntlet, name, text, *options, expect=(0, 1)):
    gauntlet.write(name, text)
    return gauntlet.report("stress", "p", name, *options, expect=expect)["results"][0]


def test_stress_finds_an_input_through_the_driver(gauntlet):
    write_searchable(gauntlet, more_groups=[UNIT])
    found = stress(gauntlet, "lee_calc-1.c", SUBTLE_C)["counterexample"]
    assert (found["input"], found["expected"], found["actual"]) == ("7\n", "14\n", "0\n")
    right = stress(gauntlet, "right.c", RIGHT_C, "--runs", "20")
    assert right["verdict"] == "AC" and "not tried: unit" in right["notes"][-1]
    assert "does not define 'twice'" in stress(gauntlet, "empty.c", "")["message"]
    done = gauntlet.run("stress", "p", "lee_calc-1.c", "--save", "unit", expect=2)
    assert "group 'unit' has no inputs" in done.stderr


@pytest.mark.parametrize("provide", [[], ["Makefile"]])
def test_a_crash_is_placed_in_the_students_file(gauntlet, provide):
    write_searchable(gauntlet, provide)
    sent = {"lee": {"Calc-1.c": CRASHING_C, "driver.c": DRIVER_C}}
    assert judge_all(gauntlet, sent, "--explain")["lee"]["diagnosis"] == (
        "The program goes wrong at line 4 (`*none = n;`): it uses a null pointer."
    )


def test_a_crash_in_the_driver_is_not_quoted_from_the_students_copy(gauntlet):
    driver = DRIVER_C.replace("twice(n))", "*(int *)(long)twice(0))")
    write_problem(gauntlet, FILES_C | {"driver.c": driver}, provide=list(FILES_C))
    result = judge_all(gauntlet, {"lee": {"calc.c": RIGHT_C, "driver.c": driver}}, "--explain")
    assert result["lee"]["verdict"] == "RTE" and "diagnosis" not in result["lee"]


def test_a_failed_unit_test_or_rule_gets_no_search(gauntlet):
    rules = {"name": "rules", "points": 1, "forbid": ["goto"]}
    write_searchable(gauntlet, more_groups=[UNIT, rules])
    sent = {"a.c": SUBTLE_C, "b.c": RIGHT_C.replace("return", "goto end; end: return")}
    for result in judge_all(gauntlet, sent, "--explain").values():
        assert result["groups"][0]["verdict"] == "AC" and result["verdict"] != "AC"
        assert not {"counterexample", "diagnosis"} & set(result)


def test_stress_says_where_it_does_not_apply(gauntlet):
    def refusal(*options):
        return gauntlet.run("stress", "p", "a.c", *options, expect=2).stderr

    gauntlet.write("a.c", SUBTLE_C)
    write_searchable(gauntlet, cases=[], more_groups=[UNIT])
    assert "only unit tests run a submission" in refusal()
    assert "only unit tests run a submission" in refusal("--replay", "7\\n")
    write_searchable(gauntlet, stderr={"contains": "done"})
    assert "new inputs may not fit" in refusal()


def test_the_output_explains_nothing_where_more_than_the_answer_counts(gauntlet):
    def diagnosis(**rules):
        cases = [
            {"name": f"c{n}", "args": [str(n)], "expect": f"{2 * n}\n", **rules}
            for n in (771, 772, 773)
        ]
        groups = [{"name": "g", "points": 1, "scoring": "sum", "cases": cases}]
        write_problem(gauntlet, {}, cases=[], more_groups=groups)
        source = f"import sys\n{RIGHT_PY}print(twice(int(sys.argv[1])) + 1)  # {SECRET}\n"
        result = judge_all(gauntlet, {"a.py": source}, "--explain")["a.py"]
        assert "counterexample" not in result
        return result.get("diagnosis", "")

    assert "1 too large" in diagnosis()
    assert diagnosis(stderr={"contains": "done"}) == ""
    assert diagnosis(exit=3) == ""
    assert diagnosis(writes={"out.txt": "gauntlet.yaml"}) == ""
