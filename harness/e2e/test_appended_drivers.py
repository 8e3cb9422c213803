"""A teacher's C file that is written to follow the student's, and one whose checks only print."""

from support import needs

pytestmark = needs("gcc")

START = "format: gauntlet-problem/1\nsubmit: pair.c\n"
RIGHT = """#include <stdio.h>
typedef struct { int low, high; } pair;
pair make(void) { return (pair){1, 2}; }
int main(void) { puts("mine"); }
"""


def test_a_driver_without_headers_follows_the_students_file(gauntlet):
    gauntlet.write("p/testing.c", 'int main(void) { pair p = make(); printf("%d", p.high); }\n')
    gauntlet.write(
        "p/gauntlet.yaml",
        START + "provide: testing.c\nbuild: {flags: -std=c11 -Werror}\n"
        "groups: [{name: g, points: 1, cases: [{name: a, expect: '2'}]}]\n",
    )
    sources = [RIGHT, RIGHT.replace("2}", "3}"), RIGHT.replace("1, 2", "1, two")]
    programs = [gauntlet.write(f"{n}/pair.c", text) for n, text in enumerate(sources)]
    right, wrong, broken = gauntlet.report("judge", "p", *programs)["results"]
    assert [right["verdict"], wrong["verdict"], broken["verdict"]] == ["AC", "WA", "CE"]
    assert "two" in broken["compiler_output"] and "unknown type" not in broken["compiler_output"]


def test_one_assert_does_not_excuse_a_check_that_only_prints(gauntlet):
    gauntlet.write(
        "p/pair_test.c",
        "#include <assert.h>\n#include <stdio.h>\nint size(void);\n"
        '#define CHECK(x) if (!(x)) printf("FAIL\\n")\n'
        "void test_one(void) { assert(size() >= 0); }\n"
        "void test_two(void) { CHECK(size() == 2); }\n",
    )
    gauntlet.write("p/gauntlet.yaml", START + "groups: [{name: g, points: 1, tests: pair_test.c}]")
    program = gauntlet.write("pair.c", "int size(void) { return 0; }\n")
    assert "only prints FAIL" in gauntlet.run("judge", "p", program, expect=2).stderr
