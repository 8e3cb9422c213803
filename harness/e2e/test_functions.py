"""A student writes a function or a class, and the teacher's driver calls it."""

import pytest
from classroom import zipped
from function_problems import (
    DRIVER_C,
    DRIVER_JAVA,
    DRIVER_PY,
    FILES_C,
    OWN_MAIN_C,
    RIGHT_C,
    RIGHT_JAVA,
    RIGHT_PY,
    SECRET,
    STARTER_C,
    WRONG_C,
    check_verdicts,
    first_case,
    judge_all,
    write_problem,
)

from support import needs

pytestmark = needs("gcc", "g++", "python3")


def test_the_file_gets_its_declared_name(gauntlet):
    write_problem(
        gauntlet,
        FILES_C | {"starter/calc.c": STARTER_C},
        submit="calc.c",
        provide=["driver.c", "calc.h"],
        starter="starter",
    )
    changed = {"driver.c": "int main(void) { return 0; }", "calc.h": "#error mine\n"}
    results = check_verdicts(
        gauntlet,
        {
            "lee_1_2_calc-1.c": ("AC", RIGHT_C),
            "CALC.CPP": ("AC", RIGHT_C),
            "calc.c.txt": ("AC", RIGHT_C),
            "Untitled1.c": ("WA", WRONG_C),
            "work.zip": ("AC", zipped({"lab/src/Calc.c": RIGHT_C, "lab/src/driver.c": DRIVER_C})),
            "changed": ("AC", {"calc.c": RIGHT_C, **changed}),
            "numbered": ("AC", {"calc-2.c": RIGHT_C, "driver-2.c": DRIVER_C}),
            "renamed": ("AC", {"mine.c": RIGHT_C, **FILES_C}),
            "tested": ("AC", {"calc.c": RIGHT_C, "test_calc.c": OWN_MAIN_C}),
            "starter": ("AC", {"calc.c": STARTER_C.replace("\n", "\r\n"), "mine.c": RIGHT_C}),
            "copy": ("AC", {"calc.c": STARTER_C, "calc (1).c": RIGHT_C, **FILES_C}),
            "beside": ("AC", {"calc.c": STARTER_C, "mine.c": RIGHT_C, **FILES_C}),
            "trying": ("AC", {"mine.c": RIGHT_C, "try.c": OWN_MAIN_C}),
            "untouched": ("WA", {"calc.c": STARTER_C, "try.c": OWN_MAIN_C}),
            "two": ("CE", {"a/calc.c": RIGHT_C, "b/calc.c": WRONG_C}),
            "calc.py": ("CE", "print(2 * int(input()))\n"),
        },
    )
    assert results["lee_1_2_calc-1.c"]["notes"] == ["'lee_1_2_calc-1.c' was used as calc.c"]
    assert results["calc.py"]["message"] == "the file calc.c is missing"
    assert "several files could be calc.c" in results["two"]["message"]


def test_a_leftover_main_is_set_aside(gauntlet):
    write_problem(gauntlet, FILES_C, submit="calc.c", provide=["driver.c", "calc.h"])
    results = check_verdicts(
        gauntlet,
        {
            "own.c": ("AC", RIGHT_C + OWN_MAIN_C),
            "void.c": ("AC", RIGHT_C + "void main() { twice(2); }\n"),
            "needy.c": ("AC", RIGHT_C + "void check(void);\nint main() { check(); }\n"),
            "answers.c": (
                "WA",
                WRONG_C + DRIVER_C.replace("twice(n)", "2 * n").replace(SECRET, ""),
            ),
            "broken.c": ("CE", RIGHT_C + "int main() { twice(; }\n"),
        },
    )
    assert "your main function was not used" in results["own.c"]["notes"][-1]
    assert "| int main() { twice(; " in results["broken.c"]["compiler_output"]


def test_a_missing_or_misspelt_function_gets_a_plain_message(gauntlet):
    write_problem(gauntlet, FILES_C, submit="calc.c", provide=["driver.c", "calc.h"])
    sent = {
        "spelt.c": RIGHT_C.replace("int twice", "int Twice"),
        "empty.c": "",
        "static.c": "static int twice(int n) { return 2 * n; }\n",
    }
    said = {path: result["message"] for path, result in judge_all(gauntlet, sent).items()}
    assert said["spelt.c"].endswith("does not define 'twice'. It has 'Twice': check the spelling.")
    assert said["empty.c"].endswith("Your code does not define 'twice'.")
    assert "whether it is static" in said["static.c"]


PASTING_DRIVER = f"""#include <stdio.h>
struct Box {{ double size; }};
double grown(struct Box box);
double unit(void) {{ return 1.0; }}
int main(void) {{
  struct Box box;
  scanf("%lf", &box.size);
  printf("%.0f\\n", grown(box)); /* {SECRET} */
  return 0;
}}
"""
FRAGMENT = "double grown(struct Box box) { return 2 * unit() * box.size; }\n"


@pytest.mark.parametrize(
    "ending", ["/* Your code goes here */\n", "/* 你的代码将被嵌在这里 */", ""]
)
def test_a_function_that_is_written_to_be_pasted_into_the_driver(gauntlet, ending):
    driver = (PASTING_DRIVER + ending).encode("gbk")
    write_problem(gauntlet, {"driver.c": driver}, submit="grown.c", provide="driver.c")
    results = check_verdicts(
        gauntlet,
        {
            "name-1.c": ("AC", FRAGMENT),
            "included.c": ("AC", "#include <math.h>\n" + FRAGMENT),
            "whole.c": ("AC", PASTING_DRIVER.replace(SECRET, "") + FRAGMENT),
            "wrong.c": ("WA", FRAGMENT.replace("2 *", "3 *")),
            "broken.c": ("CE", "\n" + FRAGMENT.replace("size", "width")),
        },
    )
    assert "grown.c:2:" in results["broken.c"]["compiler_output"]


def test_no_fix_reaches_the_teachers_code(gauntlet):
    driver = (
        '#include <stdio.h>\n#include <string.h>\nvoid main(void) { freopen("data.txt", "r", stdin);\n'
        'long n; scanf("%ld", &n); printf("%ld %d\\n", n, (int)strlen("four")); }\n'
    )
    write_problem(
        gauntlet,
        {"driver.c": driver, "data.txt": "5000000000\n"},
        cases=[("1\n", "5000000000 4\n")],
        submit="length.c",
        provide=["driver.c", "data.txt"],
    )
    own = "#include <conio.h>\n#include <stddef.h>\nsize_t strlen(const char *s) { %s }\n"
    results = check_verdicts(
        gauntlet,
        {
            "a/length.c": ("AC", own % "volatile size_t n = 0; while (s[n]) n++; return n;"),
            # The compiler must not work out the driver's call by itself.
            "b/length.c": ("WA", own % "return s[0] ? 3 : 0;"),
        },
    )
    assert results["a/length.c"]["notes"] == ["compiled without <conio.h>"]


@pytest.mark.unsanitized
def test_a_class_in_a_header_and_a_source(gauntlet):
    driver = (
        '#include <cstdio>\n#include "box.h"\nint main() { int n; std::scanf("%d", &n);\n'
        f'std::printf("%d\\n", Box(n).twice()); }} // {SECRET}\n'
    )
    header = "struct Box { explicit Box(int v) : n(v) {} int twice() const; int n; };\n"
    body = '#include "box.h"\nint Box::twice() const { return 2 * n; }\n'
    write_problem(
        gauntlet,
        {"driver.cpp": driver, "starter/box.h": header, "starter/box.cpp": body.replace("2 *", "")},
        submit=["box.h", "box.cpp"],
        provide="driver.cpp",
        starter="starter",
    )
    unfit = {"box.h": header.replace("int v", "int v, int"), "box.cpp": body}
    results = check_verdicts(
        gauntlet,
        {
            "canvas": ("AC", {"box-1.h": header, "box-1.cpp": body}),
            "capital": ("AC", {"Box.h": header, "Box.cpp": body.replace("box.h", "Box.h")}),
            "half": ("CE", {"box.cpp": body}),
            "no-body": ("CE", {"box.h": header, "box.cpp": ""}),
            "spelt": ("CE", {"box.h": header.replace("twice", "twise"), "box.cpp": ""}),
            "unfit": ("CE", unfit),
        },
    )
    assert results["half"]["message"] == "the file box.h is missing"
    assert "does not define 'Box::twice'" in results["no-body"]["message"]
    assert "does not define 'twice'" in results["spelt"]["message"]
    # The starter compiles, so the fault is the student's for certain.
    assert "does not fit" in results["unfit"]["message"] and "flags" not in results["unfit"]


@pytest.mark.parametrize("driver", ["main.py", "run_calc.py"])
def test_a_python_module(gauntlet, driver):
    write_problem(gauntlet, {driver: DRIVER_PY}, submit="calc.py", provide=driver)
    guarded = RIGHT_PY + 'if __name__ == "__main__":\n    print(twice(int(input())))\n'
    results = check_verdicts(
        gauntlet,
        {
            "lee_1_2_Calc-1.py": ("AC", guarded),
            "helped": ("AC", {"calc.py": "from more import twice\n", "more.py": RIGHT_PY}),
            "edited": ("WA", {"calc.py": "def twice(n): pass", driver: "print(2 * int(input()))"}),
            "spelt.py": ("RTE", RIGHT_PY.replace("twice", "twise")),
            "raises.py": ("RTE", RIGHT_PY.replace("2 * n", "n.size")),
            "eager.py": ("WA", RIGHT_PY + "print(twice(1))\n"),
        },
    )
    assert "It has 'twise': check the spelling" in first_case(results["spelt.py"])["message"]
    crash = first_case(results["raises.py"])
    assert "does not define" not in crash["message"] and "n.size" in crash["error_output"]
    assert "run when it is imported" in results["eager.py"]["notes"][-1]


@needs("javac")
@pytest.mark.unsanitized
def test_a_java_class_in_any_package(gauntlet):
    library = "public class Tools { static int one() { return 1; }\n"
    library += "public static void main(String[] words) {} }\n"
    write_problem(
        gauntlet,
        {"Driver.java": DRIVER_JAVA, "Tools.java": library},
        cases=[("3\n", "6\n")],
        submit="Calc.java",
        provide=["Driver.java", "Tools.java"],
    )
    own_main = "public static void main(String[] words) { System.out.println(Tools.one()); }\n}"
    packaged = "package lab.one;\n" + RIGHT_JAVA.removesuffix("}\n") + own_main
    results = check_verdicts(
        gauntlet,
        {
            "lee_1_2_Calc-1.java": ("AC", packaged),
            "spelt/Calc.java": ("CE", RIGHT_JAVA.replace("twice", "Twice")),
        },
    )
    assert "the package lab.one was ignored" in results["lee_1_2_Calc-1.java"]["notes"]
    assert "It has 'Twice'" in results["spelt/Calc.java"]["message"]

    write_problem(
        gauntlet,
        {"Driver.java": "package check;\nimport course.Calc;\n" + DRIVER_JAVA},
        cases=[("3\n", "6\n")],
        submit="Calc.java",
        provide="Driver.java",
    )
    check_verdicts(gauntlet, {"Calc.java": ("AC", RIGHT_JAVA)})


def test_each_language_has_its_own_files(gauntlet):
    write_problem(
        gauntlet,
        FILES_C | {"main.py": DRIVER_PY},
        submit={"c": "calc.c", "python": "calc.py"},
        provide={"c": ["driver.c", "calc.h"], "python": "main.py"},
    )
    results = check_verdicts(
        gauntlet,
        {
            "a.c": ("AC", RIGHT_C),
            "a.py": ("AC", RIGHT_PY),
            "a.sh": ("CE", "#!/bin/sh\nread n; echo $((2 * n))\n"),
        },
    )
    assert results["a.sh"]["message"] == "this problem wants calc.c, or calc.py"


def test_a_failed_assert_of_the_driver_is_not_quoted(gauntlet):
    driver = "#include <assert.h>\n" + DRIVER_C.replace(
        "  printf", f'  assert(twice(1) == 2 && "{SECRET}");\n  printf'
    )
    write_problem(gauntlet, FILES_C | {"driver.c": driver}, provide=["driver.c", "calc.h"])
    result = check_verdicts(gauntlet, {"a.c": ("RTE", WRONG_C)})["a.c"]
    assert "an assertion of the provided code failed" in first_case(result)["error_output"]


def test_the_teachers_fault_is_never_a_students_score(gauntlet):
    def message(files, **keys):
        write_problem(gauntlet, FILES_C | files, submit="calc.c", **keys)
        result = check_verdicts(gauntlet, {"calc.c": ("JE", RIGHT_C)}, expect=3)["calc.c"]
        assert result["score"] is None
        return result["message"]

    provide = ["driver.c", "calc.h"]
    assert "driver.c does not compile, at line 5" in message(
        {"driver.c": DRIVER_C.replace("&n", "&m")}, provide=provide
    )
    forgetful = {"driver.c": "int shown(int);\n" + DRIVER_C.replace("twice(n)", "shown(twice(n))")}
    assert "the reference does not compile" in message(
        forgetful | {"right.c": RIGHT_C}, provide=provide, reference="right.c"
    )
    write_problem(
        gauntlet,
        FILES_C | {"other.c": DRIVER_C},
        submit="calc.c",
        provide=[*provide, "other.c"],
    )
    assert "build: {main: driver.c}" in gauntlet.run("judge", "p", "sent/calc.c", expect=2).stderr


def test_errors_in_the_teachers_file_alone_are_in_doubt_until_a_right_program_compiles(gauntlet):
    files = {"driver.c": DRIVER_C, "right.h": "static int twice(int n) { return 2 * n; }\n"}
    sent = {"calc.h": "static int twice(int n, int more) { return n + more; }\n"}
    write_problem(gauntlet, files, submit="calc.h", provide="driver.c")
    doubted = judge_all(gauntlet, sent)["calc.h"]
    assert doubted["verdict"] == "CE" and "the teacher will check" in doubted["notes"][-1]
    assert "provided/driver.c:6:" in doubted["compiler_output"]
    unclosed = judge_all(gauntlet, {"open.h": files["right.h"].replace("}", "")})["open.h"]
    assert "is not closed" in unclosed["message"] and "flags" not in unclosed
    write_problem(gauntlet, files, submit="calc.h", provide="driver.c", reference="right.h")
    assert "notes" not in judge_all(gauntlet, sent)["calc.h"]


def test_of_several_declared_files_the_one_that_uses_the_others_runs(gauntlet):
    write_problem(gauntlet, {"util.py": ""}, submit=["calc.py", "ask.py"], provide="util.py")
    sent = {
        "calc-1.py": "from parts.util import twice\nif __name__ == '__main__':\n    print(0)\n",
        "parts/util.py": RIGHT_PY,
        "ask.py": DRIVER_PY.replace(SECRET, ""),
    }
    check_verdicts(gauntlet, {"lee": ("AC", sent)})


@needs("valgrind")
@pytest.mark.unsanitized
def test_a_pasted_function_is_checked_for_leaks(gauntlet):
    driver = "#include <stdlib.h>\n" + PASTING_DRIVER + "/* Your code goes here */\n"
    write_problem(
        gauntlet,
        {"driver.c": driver},
        cases=[("3\n", "6\n")],
        more_groups=[{"name": "leaks", "points": 5, "memcheck": "g"}],
        submit="grown.c",
        provide="driver.c",
    )
    results = judge_all(gauntlet, {"a.c": FRAGMENT, "b.c": FRAGMENT.replace("{", "{ malloc(1);")})
    assert [result["score"] for result in results.values()] == [15, 10]


def test_a_provided_folder_may_hold_the_unit_tests_too(gauntlet):
    tests = '#include <assert.h>\n#include "calc.h"\nint main(void) { assert(twice(7) == 14); }\n'
    write_problem(
        gauntlet,
        {f"lab/{name}": text for name, text in (FILES_C | {"check.c": tests}).items()},
        more_groups=[{"name": "unit", "points": 5, "tests": "lab/check.c"}],
        submit="calc.c",
        provide="lab",
    )
    results = judge_all(gauntlet, {"a.c": RIGHT_C, "b.c": WRONG_C})
    assert [result["score"] for result in results.values()] == [15, 5]
