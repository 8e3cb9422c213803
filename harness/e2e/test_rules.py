"""Groups that read the source: `forbid`, `require` and `command`."""

import pytest
import yaml

from site_setup import Setting
from support import needs

MAIN_TIERS = [Setting("namespaces", root=False), Setting("landlock", root=False)]
WORKS = {"name": "works", "points": 60, "cases": [{"name": "one", "expect": "1"}]}
PRINT_C = '#include <stdio.h>\nint main(void) { puts("1"); }\n'


def write_problem(gauntlet, *groups, **settings):
    kept = {"format": "gauntlet-problem/1", **settings, "groups": list(groups)}
    gauntlet.write("p/gauntlet.yaml", yaml.safe_dump(kept, sort_keys=False))


def rules(**keys):
    return {"name": "rules", "points": 40, "scoring": "sum", **keys}


def judge_all(gauntlet, submissions, *arguments, **options):
    """The results, in the order of the submissions. A map of files is a folder."""
    for name, content in submissions.items():
        for file, text in content.items() if isinstance(content, dict) else [("", content)]:
            gauntlet.write(f"{name}/{file}", text)
    return gauntlet.report("judge", "p", *submissions, *arguments, **options)["results"]


def faults(result):
    cases = result["groups"][-1]["cases"]
    return {case["name"]: case["message"] for case in cases if case["verdict"] == "WA"}


def test_c_is_judged_by_what_the_student_wrote(gauntlet):
    write_problem(gauntlet, WORKS, rules(forbid=["qsort", "puts", "goto"], require=["recursion"]))
    # The optimiser turns this printf into puts, and the recursion into nothing.
    kept = (
        "#include <stdio.h>\n"
        "int down(int qsort) { return qsort ? down(qsort - 1) : 0; } // goto\n"
        'int main(void) { printf("1\\n"); return down(3) * sizeof "qsort()"; }\n'
    )
    broken = (
        "#include <stdio.h>\n#include <stdlib.h>\n#define SORT qsort\n"
        'int main(void) {\n  SORT("", 0, 1, 0);\n  puts("1");\n}\n'
    )
    right, wrong, crlf, wide, uncompiled = judge_all(
        gauntlet,
        {
            "right.c": kept,
            "a/wrong.c": broken,
            "b/wrong.c": "\ufeff" + broken.replace("\n", "\r\n"),
            "c/wrong.c": broken.encode("utf-16"),
            "uncompiled.c": kept + "oops",
        },
    )
    assert (right["score"], wrong["score"]) == (100, 70)
    assert faults(wrong) == {
        "forbid-qsort": "'qsort' is not allowed, and is used at wrong.c:5",
        "forbid-puts": "'puts' is not allowed, and is used at wrong.c:6",
        "require-recursion": "your code must use recursion, and does not",
    }
    assert faults(crlf) == faults(wide) == faults(wrong)
    assert (uncompiled["verdict"], uncompiled["score"]) == ("CE", 0)


def test_the_driver_the_starter_and_a_main_that_is_set_aside_do_not_count(gauntlet):
    given = "int total(int n) { int s = 0; for (; n; n--) s += n; return s; }\n"
    gauntlet.write("p/starter/one.c", given + "int one(void) { return 0; }\n")
    gauntlet.write(
        "p/driver.c",
        '#include <stdio.h>\nint one(void);\nint main(void) { for (;;) return !printf("%d", one()); }',
    )
    write_problem(
        gauntlet,
        WORKS,
        rules(forbid=["loops"]),
        submit="one.c",
        provide="driver.c",
        starter="starter",
    )
    right, wrong = judge_all(
        gauntlet,
        {
            "ann-1.c": given + "int one(void) { return 1; }\nint main(void) { while (one()) {} }\n",
            "bob-1.c": given + "int one(void) { while (total(1)) return 1; return 0; }\n",
        },
    )
    assert right["score"] == 100
    assert faults(wrong) == {"forbid-loops": "a loop is not allowed, and is used at one.c:2"}


def test_python_modules_count_only_if_the_program_uses_them(gauntlet):
    write_problem(gauntlet, WORKS, rules(forbid=["math.sqrt", "sorted in show"]))
    root = "from math import sqrt as s\ndef one():\n    return f'{s(1):.0f}'\n"
    show = "def show(x):\n    print(x)\n"
    right, wrong = judge_all(
        gauntlet,
        {
            "right": {"main.py": show + "show(sorted([1])[0])\n", "draft.py": root},
            "wrong": {"main.py": "import root\n" + show + "show(root.one())\n", "root.py": root},
        },
    )
    assert right["score"] == 100
    assert faults(wrong) == {
        "forbid-math.sqrt": "'math.sqrt' is not allowed, and is used at root.py:1, root.py:3"
    }


@needs("javac")
@pytest.mark.unsanitized
def test_java_names_are_found_through_an_import_of_all(gauntlet):
    write_problem(gauntlet, WORKS, rules(forbid=["java.util.ArrayList", "java.util.HashMap"]))
    source = (
        "import java.util.*;\npublic class A {\n  public static void main(String[] a) {\n"
        "    System.out.println(new ArrayList<A>().size() + 1);\n  }\n}\n"
    )
    (result,) = judge_all(gauntlet, {"A.java": source})
    assert list(faults(result).values()) == [
        "'java.util.ArrayList' is not allowed, and is used at A.java:4"
    ]


def test_code_that_only_unit_tests_run_must_compile_to_earn_rule_points(gauntlet):
    gauntlet.write("p/test_one.py", "from one import one\ndef test_one():\n    assert one() == 1\n")
    unit = {"name": "unit", "points": 60, "tests": "test_one.py"}
    write_problem(gauntlet, unit, rules(forbid=["len"]), submit="one.py")
    submissions = {
        "right.py": "def one():\n    return 1\nif __name__ == '__main__':\n    len('')\n",
        "wrong.py": "def one():\n    return len('a')\n",
        "broken.py": "def one(:\n",
    }
    assert [result["score"] for result in judge_all(gauntlet, submissions)] == [100, 60, 0]
    alone = judge_all(gauntlet, submissions, "--group", "rules")
    assert [result["score"] for result in alone] == [40, 0, 0]


def test_a_main_function_that_a_test_calls_counts(gauntlet):
    gauntlet.write("p/test_one.py", "import one\ndef test_one():\n    assert one.main() == 1\n")
    unit = {"name": "unit", "points": 60, "tests": "test_one.py"}
    write_problem(gauntlet, unit, rules(forbid=["len"]), submit="one.py")
    (result,) = judge_all(gauntlet, {"one.py": "def main():\n    return len('a')\n"})
    assert result["score"] == 60


def test_a_language_that_cannot_be_read_gets_no_score(gauntlet):
    write_problem(gauntlet, WORKS, rules(forbid=["for"]))
    (result,) = judge_all(gauntlet, {"one.sh": "#!/bin/sh\necho 1\n"}, expect=3)
    assert (result["verdict"], result["score"]) == ("JE", None)
    assert "'languages'" in result["message"]


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"forbid": "qsort goto"}, "'qsort goto' is not a rule"),
        ({"forbid": ["for", "for"]}, "'for' is here twice"),
        ({"forbid": ["for"], "require": ["for"]}, "'for' is also forbidden"),
        ({"memcheck": "work"}, "Did you mean 'works'"),
        ({"memcheck": "works", "args": ["a"]}, "'args' has no effect"),
    ],
)
def test_a_faulty_group_is_the_teachers_error(gauntlet, keys, cause):
    write_problem(gauntlet, WORKS, rules(**keys))
    error = gauntlet.run("verify", "p", expect=2).stderr
    assert cause in error and "gauntlet.yaml:" in error


@pytest.mark.parametrize("setting", MAIN_TIERS, ids=str)
def test_a_command_gets_the_students_code_under_any_name_and_nothing_else(site):
    site.write("p/words", "TODO\n")
    lint = rules(
        command="test ! -e lint.cfg && ! grep -Hnf words {sources}", files={"words": "words"}
    )
    write_problem(site, WORKS, lint)
    odd = "-v $(echo a) 'b' {program}.py"
    clean, marked = judge_all(
        site,
        {
            "clean": {"main.py": "print(1)\n", "lint.cfg": "TODO", "words": "print"},
            f"./{odd}": "print(1)\r\n# TODO\r\n",
        },
        "--isolation",
        site.setting.tier,
    )
    assert (clean["score"], marked["score"]) == (100, 60)
    assert faults(marked) == {"command": f"./{odd}:2:# TODO"}


@needs("cppcheck")
def test_a_real_linter_gives_its_output_as_the_message(gauntlet):
    write_problem(gauntlet, WORKS, rules(command="cppcheck -q --error-exitcode=1 {sources}"))
    clean, faulty, uncompiled = judge_all(
        gauntlet,
        {
            "clean.c": PRINT_C,
            "faulty.c": PRINT_C + "void f(void) { int a[2]; a[2] = 0; }\n",
            "uncompiled.c": PRINT_C + "int f(void) { return missing; }\n",
        },
    )
    assert [result["score"] for result in (clean, faulty, uncompiled)] == [100, 60, 0]
    assert "faulty.c:3" in faults(faulty)["command"]


@pytest.mark.parametrize(
    "command",
    [
        "no-such-linter {sources}",
        "no-such-linter {sources} | cat",
        "no-such-linter {sources} 2>/dev/null",
        "/usr/bin/python3 -m no_such_linter {sources}",
        "grep ( {sources}",
    ],
)
def test_a_command_that_cannot_run_gives_no_score(gauntlet, command):
    write_problem(gauntlet, WORKS, rules(command=command))
    (result,) = judge_all(gauntlet, {"no_such_linter.py": "print(1)\n"}, expect=3)
    assert (result["verdict"], result["score"]) == ("JE", None)
    assert "the command of this group did not work" in result["message"]
