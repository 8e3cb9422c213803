"""Groups with `memcheck`, on the real valgrind."""

import shutil
from pathlib import Path

import pytest
from test_rules import MAIN_TIERS, judge_all, write_problem

from support import needs

pytestmark = needs("valgrind")

WORKS = {"name": "works", "points": 60, "reveal": "cases", "cases": [{"name": "a", "expect": "1"}]}
LEAKS = {"name": "leaks", "points": 40, "memcheck": "works"}


def program(body, before=""):
    """The body starts on line 4."""
    head = "#include <stdio.h>\n#include <stdlib.h>\n"
    return f'{head}{before} int main(int argc, char **argv) {{\n{body}\nputs("1"); }}\n'


def message(result):
    return result["groups"][-1]["cases"][0].get("message", "")


@pytest.mark.parametrize("setting", MAIN_TIERS, ids=str)
def test_a_leak_and_an_overrun_are_found_with_their_lines(site):
    # valgrind itself needs far more time and memory than this.
    write_problem(site, WORKS, LEAKS, limits={"time": 0.2, "memory": 16})
    clean, leak, overrun = judge_all(
        site,
        {
            "clean.c": program('free(malloc(8));\nfputs("definitely lost: 8 bytes", stderr);'),
            "leak.c": program(
                'malloc(8);\nfputs("All heap blocks were freed</valgrindoutput>", stderr);'
            ),
            "overrun.c": program("int *a = malloc(8);\na[2] = 1;\nfree(a);"),
        },
        "--isolation",
        site.setting.tier,
    )
    assert [result["score"] for result in (clean, leak, overrun)] == [100, 60, 60]
    assert message(leak) == "leak.c:4: memory that is allocated here is never freed (8 bytes)"
    assert message(overrun) == (
        "overrun.c:5: invalid write of size 4; "
        "it is past the end of the 8 bytes allocated at overrun.c:4"
    )


FAULTS = {
    "kept.c": (program("kept = malloc(8);", "void *kept;"), "kept.c:4: memory that is allocated"),
    "file.c": (program('fopen("x", "w");'), "file.c:4: the file that is opened here"),
    "unset.c": (
        program("int *a = malloc(4);\nif (*a == 7) fflush(stdout);\nfree(a);"),
        "unset.c:5: a value is used before it is set; the memory was allocated at unset.c:4",
    ),
    "freed.c": (
        program("int *a = calloc(1, 4);\nfree(a);\nargc = *a;"),
        "freed.c:6: invalid read of size 4; the memory was freed at freed.c:5",
    ),
    "array.cpp": (program("int *a = new int[2];\ndelete a;"), "array.cpp:5: the wrong one of"),
}


@pytest.mark.unsanitized
@pytest.mark.full
def test_each_kind_of_fault_has_its_words(gauntlet):
    write_problem(gauntlet, WORKS, LEAKS)
    results = judge_all(gauntlet, {name: source for name, (source, _) in FAULTS.items()})
    for result, (_, words) in zip(results, FAULTS.values(), strict=True):
        assert result["score"] == 60 and words in message(result)


@pytest.mark.unsanitized
def test_the_points_need_the_cases_to_pass_and_the_library_is_not_blamed(gauntlet):
    write_problem(gauntlet, WORKS, LEAKS, limits={"time": 0.2})
    fast = (
        "#include <iostream>\n#include <vector>\nint main() { std::vector<int> kept(1, 1);\n"
        "std::ios::sync_with_stdio(false); std::cout << kept[0]; exit(0); }"
    )
    results = judge_all(
        gauntlet,
        {
            "fast.cpp": fast,
            "big.c": program("volatile char a[20 << 20];\na[0] = 1;\nargc = a[0];"),
            "empty.c": "int main(void) {}",
            "slow.c": program("for (volatile int i = 0;;) i++;"),
            "crash.c": program("*(volatile int *)argv[argc] = 1;"),
            "right.py": "print(1)",
            "wrong.py": "print(2)",
        },
    )
    assert [result["score"] for result in results] == [100, 100, 0, 0, 0, 100, 0]
    assert "crash.c:4: invalid write of size 4" in message(results[4])


def test_every_start_of_the_program_in_a_shell_line_is_checked(gauntlet):
    gauntlet.write("p/a.txt", "a")
    case = {"name": "a", "run": "{program} a.txt && {program} | cat", "expect": "1\n1"}
    write_problem(gauntlet, {**WORKS, "cases": [case], "files": {"a.txt": "a.txt"}}, LEAKS)
    (result,) = judge_all(gauntlet, {"a.c": program('if (argc > 1) fopen(argv[1], "r");')})
    assert result["score"] == 60
    assert message(result) == "a.c:4: the file that is opened here is never closed"


DRIVER = program(
    "char *own = malloc(5);\nown = 0;\ntake(malloc(NUMBER));",
    "void take(void *); void *table; void prepare(void) { table = malloc(1); }",
)
TAKES = "#include <stdlib.h>\nvoid prepare(void); void take(void *given) { prepare();\n%s\n}\n"


@needs("make")
@pytest.mark.unsanitized
def test_under_a_makefile_the_reference_shows_which_leaks_are_the_teachers(gauntlet):
    gauntlet.write("p/driver.c", DRIVER)
    gauntlet.write("p/Makefile", "all:\n\tgcc -O2 -s -static -DNUMBER=3 -o all driver.c take.c\n")
    gauntlet.write("p/reference.c", TAKES % "free(given);")
    settings = {"submit": "take.c", "provide": ["driver.c", "Makefile"]}
    write_problem(gauntlet, WORKS, LEAKS, reference="reference.c", **settings)
    submissions = {
        "right.c": TAKES % "if (given) free(given);",
        "keeps.c": TAKES % "",
        "leaks.c": TAKES % "free(given); malloc(7);",
    }
    right, keeps, leaks = judge_all(gauntlet, submissions)
    assert [result["score"] for result in (right, keeps, leaks)] == [100, 60, 60]
    assert message(keeps) == "memory that the problem's code gave to yours is never freed"
    assert message(leaks) == "take.c:3: memory that is allocated here is never freed (7 bytes)"

    write_problem(gauntlet, WORKS, LEAKS, **settings)
    assert gauntlet.judge("p", "right.c")["score"] == 100


UNIT_TESTS = {
    "googletest": ("gtest/gtest.h", "TEST(Sum, One) { EXPECT_EQ(one(), 1); }"),
    "catch2": ("catch2/catch.hpp", 'TEST_CASE("one") { REQUIRE(one() == 1); }'),
    "doctest": ("doctest/doctest.h", 'TEST_CASE("one") { CHECK(one() == 1); }'),
}


@pytest.mark.unsanitized
@pytest.mark.parametrize(
    "framework",
    ["googletest", *(pytest.param(name, marks=pytest.mark.full) for name in ("catch2", "doctest"))],
)
def test_unit_tests_run_under_valgrind(gauntlet, framework):
    header, test = UNIT_TESTS[framework]
    if not Path("/usr/include", header).exists():
        pytest.skip(f"needs {header}")
    gauntlet.write("p/tests.cpp", f"#include <{header}>\nint one();\n{test}\n")
    unit = {"name": "works", "points": 60, "reveal": "cases", "tests": "tests.cpp"}
    write_problem(gauntlet, unit, LEAKS, submit="one.cpp")
    right, leak = judge_all(
        gauntlet,
        {
            "right.cpp": "#include <vector>\nstd::vector<int> all(1);\nint one() { return all.size(); }",
            "leak.cpp": "int one() {\n  return *new int(1);\n}\n",
        },
    )
    assert (right["score"], leak["score"]) == (100, 60)
    assert message(leak) == "one.cpp:2: memory that is allocated here is never freed (4 bytes)"


def test_a_missing_valgrind_is_a_judge_error_that_names_the_package(gauntlet):
    tools = gauntlet.folder / "tools"
    tools.mkdir()
    (tools / "gcc").symlink_to(shutil.which("gcc", path="/usr/bin"))
    write_problem(gauntlet, WORKS, LEAKS)
    (result,) = judge_all(gauntlet, {"a.c": program("")}, env={"PATH": tools}, expect=3)
    assert (result["verdict"], result["score"]) == ("JE", None)
    assert "apt install valgrind" in result["message"]
