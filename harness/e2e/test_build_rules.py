"""Flags, libraries, class paths and Makefiles of the teacher's."""

import subprocess

import pytest
from function_problems import (
    DRIVER_C,
    DRIVER_JAVA,
    FILES_C,
    HEADER_C,
    OWN_MAIN_C,
    RIGHT_C,
    RIGHT_JAVA,
    check_verdicts,
    first_case,
    judge_all,
    write_problem,
)

from support import needs

pytestmark = needs("gcc", "make")

PROGRAM = """#include <stdio.h>
int main(void) {
  int n;
  scanf("%d", &n);
  printf("%d\\n", 2 * n);
  return 0;
}
"""
UNUSED = PROGRAM.replace("int n;", "int n, unused;")
MAKEFILE = "CFLAGS = -Wall -Werror\ncalc: calc.c\n\t$(CC) $(CFLAGS) -o calc calc.c\n"


def run(gauntlet, *words):
    subprocess.run(words, cwd=gauntlet.folder / "p", check=True)


def executable(gauntlet):
    gauntlet.write("p/made.c", PROGRAM)
    run(gauntlet, "gcc", "-o", "made", "made.c")
    return (gauntlet.folder / "p/made").read_bytes()


@pytest.mark.parametrize(
    "keys",
    [
        {"build": {"c": {"flags": "-std=c99 -Wall -Werror"}}},
        {"provide": "Makefile", "submit": "calc.c"},
        {"provide": "Makefile", "build": {"make": "calc"}},
    ],
    ids=["flags", "makefile", "target"],
)
def test_a_rule_is_never_bypassed(gauntlet, keys):
    write_problem(gauntlet, {"Makefile": "\ufeff" + MAKEFILE.replace("\n", "\r\n")}, **keys)
    lax = "calc: calc.c\n\tcc -o calc calc.c\n"
    made = executable(gauntlet)
    check_verdicts(
        gauntlet,
        {
            "calc-1.c": ("AC", PROGRAM),
            "saved.c": ("AC", PROGRAM.replace("\n", "\r\n").encode("utf-16")),
            "unused.c": ("CE", UNUSED),
            "no-header.c": ("CE", PROGRAM.replace("#include <stdio.h>", "")),
            "void.c": ("CE", PROGRAM.replace("int main", "void main").replace("return 0;", "")),
            "lax": ("CE", {"calc.c": UNUSED, "Makefile": lax, "GNUmakefile": lax}),
            "built": ("CE", {"calc.c": UNUSED, "calc": made}),
            "calc": ("CE", made),
        },
    )


def test_flags_that_refuse_nothing_leave_the_fixes_on(gauntlet):
    write_problem(gauntlet, {}, build={"flags": "-DFACTOR=2 -O1"})
    habits = "#include <conio.h>\n" + PROGRAM.replace("2 * n", "FACTOR * n")
    check_verdicts(gauntlet, {"a.c": ("AC", habits)})


def test_a_sanitizer_among_the_flags(gauntlet):
    write_problem(gauntlet, {}, build={"flags": "-O0 -fsanitize=address"})
    overrun = PROGRAM.replace("int n;", "int n; volatile int a[2], i = 2; a[i] = 1;")
    check_verdicts(gauntlet, {"a.c": ("AC", PROGRAM), "b.c": ("RTE", overrun)})


def test_a_whole_project_with_several_programs(gauntlet):
    """The teacher's folder still holds the stub, an old object file and an old executable."""
    makefile = (
        "CFLAGS = -Wall -Werror\nall: calc demo\ncalc: driver.o calc.o\n\t$(CC) -o $@ $^\n"
        "demo: demo.c\n\t$(CC) -o $@ $^\n"
    )
    project = FILES_C | {"calc.c": RIGHT_C, "demo.c": PROGRAM, "Makefile": makefile}
    keys = {"submit": "calc.c", "provide": "lab"}
    write_problem(
        gauntlet, {f"lab/{n}": t for n, t in project.items()}, build={"make": "calc"}, **keys
    )
    run(gauntlet, "make", "-s", "-C", "lab")
    results = check_verdicts(
        gauntlet,
        {
            "main.c": ("AC", RIGHT_C + OWN_MAIN_C),
            "wrong.c": ("WA", RIGHT_C.replace("2 *", "3 *")),
            "spelt.c": ("CE", RIGHT_C.replace("int twice", "int twise")),
        },
    )
    assert "It has 'twise'" in results["spelt.c"]["message"]

    write_problem(gauntlet, {}, **keys)
    unclear = check_verdicts(gauntlet, {"a.c": ("JE", RIGHT_C)}, expect=3)["a.c"]
    assert "main: EXECUTABLE" in unclear["message"]
    # The student's main is the one that this target needs.
    write_problem(gauntlet, {}, submit="demo.c", provide="lab", build={"main": "demo"})
    check_verdicts(gauntlet, {"whole.c": ("AC", PROGRAM)})


@pytest.mark.parametrize(
    ("makefile", "build", "cause"),
    [
        (MAKEFILE.replace("\t", "  "), {"make": "calc"}, "missing separator"),
        (MAKEFILE, {"make": "clac"}, "no target 'clac'"),
        (MAKEFILE.replace("$(CC)", "no-such-cc"), {"make": "calc"}, "no-such-cc"),
        (MAKEFILE, {"flags": "-Wno-such-thing -fno-such-thing"}, "-fno-such-thing"),
        (MAKEFILE, {"link": "-lnosuchlibrary"}, "-lnosuchlibrary"),
    ],
    ids=["spaces", "target", "tool", "flag", "library"],
)
def test_a_rule_that_cannot_work_is_a_judge_error(gauntlet, makefile, build, cause):
    write_problem(gauntlet, {"Makefile": makefile}, provide="Makefile", build=build)
    assert (
        cause
        in check_verdicts(gauntlet, {"calc.c": ("JE", PROGRAM)}, expect=3)["calc.c"]["message"]
    )


def test_a_makefile_that_fails_for_no_clear_reason_leaves_a_doubt(gauntlet):
    write_problem(gauntlet, {"Makefile": MAKEFILE + "\tfalse\n"}, provide="Makefile")
    result = check_verdicts(gauntlet, {"calc.c": ("CE", PROGRAM)})["calc.c"]
    assert "the teacher will check" in result["notes"][-1]


@pytest.mark.parametrize("library", ["factor.o", "libfactor.a", "libfactor.so"])
def test_a_library_is_linked_and_a_change_to_it_is_noticed(gauntlet, library):
    def build_library(factor):
        gauntlet.write("p/factor.c", f"int factor(void) {{ return {factor}; }}\n")
        run(gauntlet, "gcc", "-c", "-fPIC", "factor.c")
        run(gauntlet, "ar", "rcs", "libfactor.a", "factor.o")
        run(gauntlet, "gcc", "-shared", "-o", "libfactor.so", "factor.o")

    write_problem(gauntlet, {"factor.h": "int factor(void);\n"}, provide=[library, "factor.h"])
    program = "#include <factor.h>\n" + PROGRAM.replace("2 * n", "factor() * n")
    for factor, verdict in [(2, "AC"), (3, "WA")]:
        build_library(factor)
        check_verdicts(gauntlet, {"a.c": (verdict, program)})


def test_a_change_to_a_provided_file_or_a_rule_makes_answers_and_results_stale(gauntlet):
    def outputs(files, flags):
        groups = [
            {"name": "g", "points": 1, "reveal": "cases", "cases": [{"name": "a", "text": "1"}]}
        ]
        files = FILES_C | {"right.c": RIGHT_C.replace("2 *", "STEP *")} | files
        keys = {"submit": "calc.c", "provide": list(FILES_C), "reference": "right.c"}
        write_problem(gauntlet, files, cases=[], more_groups=groups, build={"flags": flags}, **keys)
        result = judge_all(gauntlet, {"a.c": RIGHT_C.replace("2 *", "-STEP *")})["a.c"]
        difference = first_case(result)["difference"]
        return difference["expected"], difference["actual"]

    assert outputs({}, "-DSTEP=2") == ("2", "-2")
    assert outputs({}, "-DSTEP=3") == ("3", "-3")
    assert outputs({"driver.c": DRIVER_C.replace("twice(n)", "twice(9)")}, "-DSTEP=3")[1] == "-27"
    assert outputs({"calc.h": HEADER_C + "#define STEP 5\n"}, "-O1") == ("5", "-5")


def test_a_reference_may_be_a_ready_made_program(gauntlet):
    groups = [{"name": "g", "points": 1, "cases": [{"name": "a", "text": "4"}]}]
    keys = {"submit": "calc.c", "provide": "Makefile", "reference": "made"}
    write_problem(gauntlet, {"Makefile": MAKEFILE}, cases=[], more_groups=groups, **keys)
    executable(gauntlet)
    check_verdicts(gauntlet, {"a.c": ("AC", PROGRAM), "b.c": ("CE", UNUSED)})


@needs("javac", "jar")
@pytest.mark.unsanitized
def test_a_jar_is_on_the_class_path_and_flags_reach_javac(gauntlet):
    library = "package course; public class Factor { public static int get() { return 2; } }"
    files = {"Driver.java": DRIVER_JAVA, "Factor.java": library}
    keys = {"cases": [("3\n", "6\n")], "submit": "Calc.java"}
    write_problem(gauntlet, files, provide=["Driver.java", "course.jar"], **keys)
    run(gauntlet, "javac", "-d", ".", "Factor.java")
    run(gauntlet, "jar", "cf", "course.jar", "course")
    right = "import course.Factor;\n" + RIGHT_JAVA.replace("2 *", "Factor.get() *")
    check_verdicts(gauntlet, {"Calc.java": ("AC", right)})

    rule = {"classpath": ["course.jar"], "flags": "-Xlint:rawtypes -Werror", "main": "Driver"}
    write_problem(gauntlet, files, provide="Driver.java", build={"java": rule}, **keys)
    raw = right.replace("{ return", "{ java.util.List all = null; return")
    check_verdicts(gauntlet, {"Calc.java": ("AC", right), "raw/Calc.java": ("CE", raw)})


@needs("g++")
@pytest.mark.parametrize(("student", "teacher"), [("c", "cpp"), ("cpp", "c")])
def test_each_side_of_a_mixed_program_is_compiled_in_its_own_language(gauntlet, student, teacher):
    only_here = {"c": "int new = n; n = new;", "cpp": "int *p = new int(n); n = *p; delete p;"}
    header = f'#ifdef __cplusplus\nextern "C"\n#endif\n{HEADER_C}'
    standard = {"c": "-std=c99", "cpp": "-std=c++17"}[student]
    write_problem(
        gauntlet,
        {
            "calc.h": header,
            f"driver.{teacher}": DRIVER_C.replace("  printf", f"{only_here[teacher]} printf"),
        },
        submit=f"calc.{student}",
        provide=["calc.h", f"driver.{teacher}"],
        build={student: {"flags": f"{standard} -Wall -Werror"}},
    )
    right = RIGHT_C.replace("return", f"{only_here[student]} return")
    unused = right.replace("return", "int unused; return")
    check_verdicts(gauntlet, {f"a.{student}": ("AC", right), f"b.{student}": ("CE", unused)})


def test_freopen_of_a_file_that_a_case_gives_is_meant(gauntlet):
    def opening(path):
        start = f'int main(int count, char **words) {{ freopen({path}, "r", stdin);'
        return PROGRAM.replace("int main(void) {", start)

    case = {"name": "a", "text": "1\n", "args": ["n.txt"], "files": {"n.txt": "n.txt"}}
    groups = [{"name": "g", "points": 1, "reveal": "cases", "cases": [case]}]
    files = {"n.txt": "4\n", "right.c": opening("words[1]")}
    write_problem(gauntlet, files, cases=[], more_groups=groups, reference="right.c")
    results = check_verdicts(
        gauntlet,
        {
            "plain.c": ("WA", PROGRAM),
            "named.c": ("AC", opening('"n.txt"')),
            "leftover.c": ("WA", opening('"in.txt"')),
        },
    )
    assert first_case(results["plain.c"])["difference"]["expected"] == "8"
    assert "freopen of stdin was ignored" in results["leftover.c"]["notes"]
