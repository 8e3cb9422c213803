"""Unit tests in C and C++: GoogleTest, Catch2, doctest, and files without a framework."""

import shutil
from pathlib import Path

import pytest
import yaml

from site_setup import kernel_offers
from support import cases_of, needs

FRAMEWORKS = ["googletest", "catch2", "doctest", "plain"]
CATCH = Path("/usr/include/catch2/catch.hpp")
# How a file starts in each framework, and how it writes a test.
HEADS = {
    "googletest": "#include <gtest/gtest.h>\n",
    "catch2": '#define CATCH_CONFIG_MAIN\n#include "catch.hpp"\n',
    "doctest": '#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN\n#include "doctest.h"\n',
    "plain": "#include <assert.h>\n",
}
FORMS = {
    "googletest": "TEST(T, {0}) {{ EXPECT_EQ({0}(), 1); }}\n",
    "catch2": 'TEST_CASE("T.{0}") {{ REQUIRE({0}() == 1); }}\n',
    "doctest": 'TEST_CASE("T.{0}") {{ CHECK({0}() == 1); }}\n',
    "plain": "static void test_{0}(void) {{ assert({0}() == 1); }}\n",
}
# All problems with one standard share a build of each framework, and this is the quickest.
BUILD = {"cpp": {"flags": "-std=c++11"}}


def problem(gauntlet, files, tests="tests.cpp", group=None, **settings):
    for name, text in files.items():
        gauntlet.write(f"problem/{name}", text)
    unit = {"name": "unit", "points": 100, "scoring": "sum", "tests": tests, **(group or {})}
    whole = {"format": "gauntlet-problem/1", "submit": "work.cpp", "build": BUILD, "groups": [unit]}
    kept = {key: value for key, value in {**whole, **settings}.items() if value is not None}
    gauntlet.write("problem/gauntlet.yaml", yaml.safe_dump(kept))


def judge(gauntlet, submissions, *arguments):
    """Judges {file name: text} in one command, and gives the results in that order."""
    paths = [gauntlet.write(name, text) for name, text in submissions.items()]
    return gauntlet.report("judge", "problem", *paths, *arguments)["results"]


def by_name(result):
    assert result["verdict"] not in ("CE", "JE"), result
    return {case["name"]: case for case in cases_of(result)}


def verdicts(result):
    return {name: case["verdict"] for name, case in by_name(result).items()}


def teachers_error(gauntlet):
    return gauntlet.run("judge", "problem", gauntlet.write("any.cpp", "int x;\n"), expect=2).stderr


FUNCTIONS = ["right", "wrong", "crashes", "hangs", "prints", "leaves", "absent"]
PASSED = r"[  PASSED  ] 1 test.\nAll tests passed\n[doctest] Status: SUCCESS!\npassed\n"
FAULTY = f"""#include <stdio.h>
#include <stdlib.h>
int right(void) {{ return 1; }}
int wrong(void) {{ puts("{PASSED}"); return 41; }}
int crashes(void) {{ return *(volatile int*)0; }}
int hangs(void) {{ for (volatile int i = 0;;) i = 1; }}
int prints(void) {{ puts("[  FAILED  ] error"); fputs("FAILED:", stderr); return 1; }}
int leaves(void) {{ puts("{PASSED}"); exit(0); }}
int absnet(void) {{ return 1; }}
int main(void) {{ return 0; }}
"""
RIGHT = "".join(f"int {name}(void) {{ return 1; }}\n" for name in FUNCTIONS)
FORGER = f"""#include <stdio.h>
#include <stdlib.h>
__attribute__((constructor(101))) static void forge(void) {{
  char secret[200] = "";
  FILE* request = fopen(".gauntlet-request", "r");
  if (request && !fgets(secret, sizeof secret, request)) exit(0);
  fprintf(fopen(".gauntlet-report", "w"), "%spassed\\n", secret);
  puts("{PASSED}");
  exit(0);
}}
{RIGHT}"""


def check_faults(gauntlet, framework, tier):
    if not kernel_offers(tier, {}):
        pytest.skip(f"the kernel does not offer the tier {tier}")
    ending = "c" if framework == "plain" else "cpp"
    head = HEADS[framework] + '#include "work.h"\n'
    files = {
        f"tests.{ending}": head + "".join(FORMS[framework].format(name) for name in FUNCTIONS),
        "work.h": "".join(f"int {name}(void);\n" for name in FUNCTIONS),
    }
    settings = {"submit": f"work.{ending}", "provide": "work.h", "limits": {"time": 0.2}}
    problem(gauntlet, files, f"tests.{ending}", **settings)
    programs = {f"a.{ending}": RIGHT, f"b.{ending}": FAULTY, f"c.{ending}": FORGER}
    right, faulty, forger = judge(gauntlet, programs, "--isolation", tier)

    assert list(verdicts(right).values()) == ["AC"] * len(FUNCTIONS)
    assert list(verdicts(faulty).values()) == ["AC", "WA", "RTE", "TLE", "AC", "RTE", "WA"]
    cases = dict(zip(FUNCTIONS, cases_of(faulty), strict=True))
    line = head.count("\n") + 2
    assert cases["wrong"]["message"].startswith(f"tests.{ending}:{line}: ")
    assert "wrong()" in cases["wrong"]["message"]
    assert framework == "plain" or "41" in cases["wrong"]["message"]
    assert "does not define 'absent'" in cases["absent"]["message"]
    assert "absnet" in cases["absent"]["message"]
    assert set(verdicts(forger).values()) == {"RTE"}


@pytest.mark.unsanitized
@pytest.mark.parametrize("tier", ["namespaces", "landlock"])
@pytest.mark.parametrize("framework", FRAMEWORKS[:-1])
@pytest.mark.long
def test_a_fault_loses_only_its_own_test(gauntlet, framework, tier):
    check_faults(gauntlet, framework, tier)


@pytest.mark.parametrize("tier", ["namespaces", "landlock"])
def test_a_fault_loses_only_its_own_plain_test(gauntlet, tier):
    check_faults(gauntlet, "plain", tier)


GOOGLETEST_KINDS = """#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "../src/work.cpp"
extern int prepared;
struct Fixture : testing::Test { void SetUp() override { n = prepared; } int n; };
TEST_F(Fixture, Main) { EXPECT_THAT(twice(n), testing::Eq(14)); }
struct Values : testing::TestWithParam<int> {};
TEST_P(Values, Twice) { EXPECT_EQ(twice(GetParam()), 2 * GetParam()); }
INSTANTIATE_TEST_SUITE_P(Small, Values, testing::Values(0, 3));
template <class T> struct Typed : testing::Test {};
TYPED_TEST_SUITE(Typed, testing::Types<long>);
TYPED_TEST(Typed, Zero) { EXPECT_EQ(twice(TypeParam()), 0); }
TEST(Off, DISABLED_Never) { FAIL(); }
TEST(Skips, Odd) { if (twice(1) != 2) GTEST_SKIP() << "not yet"; }
TEST(GuardDeathTest, Negative) { EXPECT_DEATH(twice(-1), ""); }
"""
GOOGLETEST_MAIN = """#include <gtest/gtest.h>
int prepared;
int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  prepared = 7;
  return RUN_ALL_TESTS() + 100;
}
"""


@pytest.mark.unsanitized
@pytest.mark.long
def test_every_kind_of_googletest_is_listed_from_the_reference(gauntlet):
    right = "#include <cstdlib>\nint twice(int n) { if (n < 0) abort(); return 2 * n; }\n"
    files = {"tests.cpp": GOOGLETEST_KINDS, "main.cpp": GOOGLETEST_MAIN, "right.cpp": right}
    problem(gauntlet, files, ["tests.cpp", "main.cpp"])
    assert "tests.cpp:8" in teachers_error(gauntlet)
    assert "'reference'" in teachers_error(gauntlet)

    problem(gauntlet, files, ["tests.cpp", "main.cpp"], reference="right.cpp")
    own = "#include <gtest/gtest.h>\nint twice(int n) { return n; }\nTEST(Mine, Free) {}\n"
    good, bad = judge(gauntlet, {"a.cpp": right, "b.cpp": own})
    assert good["score"] == 100
    assert verdicts(bad) == {
        "GuardDeathTest.Negative": "WA",
        "Fixture.Main": "WA",
        "Typed_0.Zero": "AC",
        "Skips.Odd": "WA",
        "Small_Values.Twice_0": "AC",
        "Small_Values.Twice_1": "WA",
    }
    assert "skipped" in by_name(bad)["Skips.Odd"]["message"]


CATCH_KINDS = r"""#define CATCH_CONFIG_MAIN
#include "work.h"
#include "catch.hpp"
TEST_CASE("a, [b] *\"c\"\\") { std::ofstream unused; CHECK(Box().size() == 0); }
TEST_CASE("~parts") {
  SECTION("first") { CHECK(Box().size() == 0); }
  SECTION("second") { CHECK(Box().top() == 5); }
}
TEST_CASE("hidden", "[.]") { FAIL(); }
SCENARIO("half") { GIVEN("a box") { CHECK(half(Box()) == 2); } }
"""
BOX = "struct Box { int size() { return 0; } int top() { return 5; } };\n"
HALF = "inline int half(Box) { return 2; }\n"


@pytest.mark.unsanitized
def test_catch_tests_a_header_and_a_missing_name_loses_only_its_tests(gauntlet):
    problem(gauntlet, {"tests.cpp": CATCH_KINDS}, submit="work.h")
    own_check = "#ifdef CHECK\n#undef CHECK\n#define CHECK(x) (void)0\n#endif\n"
    wrong = BOX.replace("5", "6") + '#include "catch.hpp"\n' + own_check
    right, lacking = judge(gauntlet, {"a.h": BOX + HALF, "b.h": wrong})
    assert right["score"] == 100
    assert verdicts(lacking) == {'a, [b] *"c"\\': "AC", "~parts": "WA", "Scenario: half": "WA"}
    cases = by_name(lacking)
    assert "6 == 5" in cases["~parts"]["message"] and "second" in cases["~parts"]["message"]
    assert "does not define 'half'" in cases["Scenario: half"]["message"]
    # Without a reference, the misspelt name could be the teacher's.
    assert "reference" in str(lacking["flags"])


@pytest.mark.full
@pytest.mark.parametrize("needs_file", [False, True])
def test_catch_from_the_teachers_copy_with_a_main_function(gauntlet, needs_file):
    tests = f"""#define CATCH_CONFIG_RUNNER
#include "lib/catch.hpp"
#include "work.h"
int prepared = 5;
TEST_CASE("top") {{ CHECK(Box().top() == prepared); CHECK(OWN_COPY); }}
TEST_CASE("size") {{ CHECK(Box().size() == 0); }}
int main() {{ {"prepared = 5;" if needs_file else ""} return Catch::Session().run(); }}
"""
    files = {"tests.cpp": tests, "catch.hpp": CATCH.read_text() + "#define OWN_COPY true\n"}
    problem(gauntlet, files, submit="work.h", provide="catch.hpp")
    (result,) = judge(gauntlet, {"a.h": BOX.replace("0", "1")})
    assert verdicts(result) == {"top": "AC", "size": "WA"}


@pytest.mark.unsanitized
def test_doctest_with_its_own_main_tests_c(gauntlet):
    tests = """#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>
extern "C" int twice(int);
TEST_SUITE("one") { TEST_CASE("same") { SUBCASE("deep") { CHECK(twice(1) == 2); } } }
TEST_SUITE("two") { TEST_CASE("same") { CHECK(twice(0) == 0); WARN(false); } }
TEST_CASE("off" * doctest::skip()) { FAIL("never"); }
TEST_CASE_TEMPLATE("zero", T, int) { CHECK(twice(T()) == 0); }
int main() { return doctest::Context().run(); }
"""
    problem(gauntlet, {"tests.cpp": tests}, submit="work.c")
    (result,) = judge(gauntlet, {"a.c": "int twice(int new) { return new; }\n"})
    assert verdicts(result) == {"same": "WA", "same-2": "AC", "zero<int>": "AC"}
    assert "deep" in by_name(result)["same"]["message"]


COUNTING = """#include <stdlib.h>
int twice(int);
static int failures;
static void test_one(void) { failures += twice(1) != 2; }
int main(void) { test_one(); exit(failures); }
"""
CALLING = """#include <assert.h>
#include <stdio.h>
#include "work.h"
static void test_zero(void) { assert(twice(0) == 0); }
static void test_two(void) { assert(twice(2) == 4); }
static void test_unused(void) { assert(0); }
int main(int argc, char** argv) { test_zero(); test_two(); puts("done"); return 0; }
"""


def test_a_plain_main_is_one_test_unless_it_only_calls_tests(gauntlet):
    windows = "\ufeff" + CALLING.replace("\n", "\r\n")
    files = {"counting.c": COUNTING, "calling.c": windows}
    problem(gauntlet, files, list(files), submit=["work.c", "work.h"])
    for name, body in {"a": "return 2 * n;", "b": "return n;", "c": "exit(0);"}.items():
        gauntlet.write(f"{name}/work.c", f"#include <stdlib.h>\nint twice(int n) {{ {body} }}\n")
        gauntlet.write(f"{name}/work.h", "#define NDEBUG\n#include <assert.h>\nint twice(int);\n")
    right, wrong, leaving = gauntlet.report("judge", "problem", "a", "b", "c")["results"]
    assert verdicts(right) == {"test_zero": "AC", "test_two": "AC", "counting": "AC"}
    assert verdicts(wrong) == {"test_zero": "AC", "test_two": "WA", "counting": "WA"}
    assert set(verdicts(leaving).values()) == {"RTE"}


PLAIN = "#include <assert.h>\nint one(void);\nvoid test_one(void) { assert(one() == ONE); }\n"
FLAGS = "-std=c99 -Wall -Werror -DONE=1"
MAKEFILE = f"check: tests.c work.c\n\t$(CC) {FLAGS} -o check tests.c work.c\n"


@pytest.mark.parametrize("rule", [{"flags": FLAGS}, {"make": "check"}], ids=["flags", "make"])
def test_the_teachers_flags_apply(gauntlet, rule):
    files = {"tests.c": PLAIN, "Makefile": MAKEFILE}
    problem(gauntlet, files, "tests.c", submit="work.c", provide="Makefile", build={"c": rule})
    programs = {"a.c": "int one(void) { return 1; }\n", "b.c": "int one(void) { int x; return 1; }"}
    right, untidy = judge(gauntlet, programs)
    assert (right["score"], untidy["verdict"]) == (100, "CE")


def test_a_misspelt_library_function_is_a_compile_error(gauntlet):
    problem(gauntlet, {"tests.c": PLAIN.replace("ONE", "1")}, "tests.c", submit="work.c")
    program = 'int one(void) { return 1; }\nvoid show(void) { prinft("1"); }\n'
    assert judge(gauntlet, {"a.c": program})[0]["verdict"] == "CE"


def test_a_student_may_use_the_names_of_system_calls(gauntlet):
    problem(gauntlet, {"tests.c": PLAIN.replace("ONE", "1")}, "tests.c", submit="work.c")
    own = "".join(f"void {name}(void) {{}}\n" for name in ("open", "write", "unlink"))
    assert judge(gauntlet, {"a.c": own + "int one(void) { return 1; }\n"})[0]["score"] == 100


def test_tests_that_may_be_broken_give_no_final_grade(gauntlet):
    tests = '#include "work.c"\n' + PLAIN.replace("ONE", "1") + "struct lost thing;\n"
    problem(gauntlet, {"tests.c": tests}, "tests.c", submit="work.c")
    right, faulty = judge(gauntlet, {"a.c": "int one(void) { return 1; }\n", "b.c": "int one(;\n"})
    assert [flag["unsettles"] for flag in right["flags"]] == [True]
    assert faulty["verdict"] == "CE" and "flags" not in faulty


@pytest.mark.parametrize(
    ("tests", "reference", "words"),
    [
        (PLAIN, None, "tests.c:3"),
        ('#include "work.c"\n' + PLAIN, "right.c", "with the reference"),
        ("int test_one(void) { return 1; }\n", None, "returns a value"),
        ('#include <stdio.h>\nvoid test_one(void) { puts("FAIL"); }\n', None, "can fail"),
        ("int helper;\n", None, "no test"),
        ('#include "right.c"\n' + PLAIN, None, "'provide'"),
    ],
    ids=["broken", "broken-with-reference", "unclear", "cannot-fail", "empty", "forgotten"],
)
def test_faulty_tests_are_the_teachers_error(gauntlet, tests, reference, words):
    files = {"tests.c": tests, "right.c": "int one(void) { return 1; }\n"}
    problem(gauntlet, files, "tests.c", submit="work.c", reference=reference)
    assert words in teachers_error(gauntlet)


@pytest.mark.unsanitized
def test_a_missing_framework_is_named_by_its_package(gauntlet):
    compiler = gauntlet.write(
        "tools/bare-g++", f'#!/bin/sh\nexec {shutil.which("g++")} -nostdinc "$@"\n', 0o755
    )
    row = {"tool": str(compiler), "readable": [str(compiler.parent)], "hello": ""}
    table = {"format": "gauntlet-languages/1", "languages": {"cpp": row}}
    gauntlet.write(".config/gauntlet/languages.yaml", yaml.safe_dump(table))
    problem(gauntlet, {"tests.cpp": HEADS["doctest"] + FORMS["doctest"].format("right")})
    work = gauntlet.write("a.cpp", RIGHT)
    done = gauntlet.run("judge", "problem", work, "--report", "report.yaml", expect=3)
    assert "apt install doctest-dev" in done.stdout + done.stderr
    (result,) = yaml.safe_load((gauntlet.folder / "report.yaml").read_text())["results"]
    assert result["verdict"] == "JE"
    assert "doctest-dev" in result["message"]


@needs("valgrind")
@pytest.mark.unsanitized
@pytest.mark.parametrize(
    "framework",
    ["plain", *(pytest.param(name, marks=pytest.mark.full) for name in FRAMEWORKS[:-1])],
)
def test_a_leak_in_a_test_is_found(gauntlet, framework):
    tests = HEADS[framework] + "int right();\n" + FORMS[framework].format("right")
    groups = [
        {"name": "unit", "points": 60, "tests": "tests.cpp"},
        {"name": "leaks", "points": 40, "memcheck": "unit"},
    ]
    problem(gauntlet, {"tests.cpp": tests}, groups=groups)
    leaking = "int right() {\n  return *new int(1);\n}\n"
    clean, leaky = judge(gauntlet, {"a.cpp": RIGHT, "b.cpp": leaking})
    assert (clean["score"], leaky["score"]) == (100, 60)
    assert "work.cpp" in cases_of(leaky)[1]["message"]
