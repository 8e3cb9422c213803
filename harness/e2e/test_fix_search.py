"""The search for the smallest fix, in each language and for each kind of case."""

import pytest
import yaml

from support import needs

ROWS = ([3, 9, 4], [-5, -2, -7], [6], [1, 1, 8], [7, 2])

C = """#include <stdio.h>
int main(void) {
  int n, a[100];
  scanf("%d", &n);
  for (int i = 0; i < n; i++) scanf("%d", &a[i]);
  int best = a[0];
  int sum = 0;
  for (int i = 0; i < n; i++) {
    if (a[i] > best) best = a[i];
    sum += a[i];
  }
  printf("Largest %d, sum %d\\n", best, sum);
}
"""
CPP = """#include <iostream>
#include <string>
#include <vector>
using namespace std;
constexpr int twice(int n) { int s = 0; for (int i = 0; i < 2; i++) s += n; return s; }
int main() {
  int n;
  cin >> n;
  vector<int> a(n);
  for (int& x : a) cin >> x;
  auto larger = [](int x, int y) { return x > y ? x : y; };
  const string word = "Largest ";
  int best = a[0], sum = twice(0);
  for (int i = 0; i < n; i++) {
    best = larger(best, a[i]);
    sum += a[i];
  }
  cout << word << best << ", sum " << sum << endl;
}
"""
JAVA = """import java.util.*;
public class Main {
  static int sum;
  public static void main(String[] args) {
    Scanner in = new Scanner(System.in);
    int n = in.nextInt();
    int best;
    best = Integer.MIN_VALUE;
    for (int i = 0; i < n; i++) {
      int x = in.nextInt();
      if (x > best) best = x;
      sum += x;
    }
    System.out.println("Largest " + best + ", sum " + sum);
    System.exit(0);
  }
}
"""
PYTHON = """n = int(input())
a = list(map(int, input().split()))
best = a[0]
total = 0
i = 0
while i < n:
    if a[i] > best:
        best = a[i]
    total += a[i]
    i += 1
print(f"Largest {best}, sum {total}")
"""


@pytest.fixture(autouse=True)
def with_fixes(gauntlet):
    gauntlet.fixes = True


def write_problem(gauntlet, cases=None, group=None, **settings):
    cases = cases or [
        {
            "text": f"{len(row)}\n{' '.join(map(str, row))}\n",
            "expect": f"Largest {max(row)}, sum {sum(row)}\n",
        }
        for row in ROWS
    ]
    named = [{"name": f"c{i}", **case} for i, case in enumerate(cases)]
    groups = [group or {"name": "all", "points": 10, "scoring": "sum", "cases": named}]
    problem = {"format": "gauntlet-problem/1", "groups": groups, **settings}
    gauntlet.write("p/gauntlet.yaml", yaml.safe_dump(problem))


def explain(gauntlet, name, text, *more):
    # The time is generous, because the sanitizers slow Gauntlet's own work down.
    gauntlet.write(name, text)
    options = ["--explain", "--explain-seconds", 40]
    return gauntlet.report("judge", "./p", name, *options, *more)["results"][0]


def changes(result):
    edits = [result["fix"], *result["fix"].get("more", [])]
    return [(edit["line"], " ".join(edit["after"].split())) for edit in edits]


def broken(text, *pairs):
    for right, wrong in pairs:
        assert text.count(right) == 1
        text = text.replace(right, wrong)
    return text


@pytest.mark.parametrize(
    ("name", "text", "right", "wrong"),
    [
        ("a.c", C, "if (a[i] > best)", "if (a[i] < best)"),
        ("a.c", C, "Largest %d, sum", "largest: %d, sum"),
        ("a.c", C, "    sum += a[i];", "    sum += a[0];"),
        ("a.py", PYTHON, "while i < n:", "while i <= n:"),
        ("a.py", PYTHON, "    total += a[i]", "    totl += a[i]"),
        ("a.py", PYTHON, "    i += 1", "    i += 0"),
        pytest.param("a.cpp", CPP, "x > y ?", "x < y ?", marks=pytest.mark.unsanitized),
        pytest.param("Main.java", JAVA, "sum += x", "sum = x", marks=needs("javac")),
    ],
    ids=lambda value: value if "\n" not in value else "",
)
def test_one_mistake_is_taken_back(gauntlet, name, text, right, wrong):
    write_problem(gauntlet, limits={"time": 0.3, "time_factors": name == "Main.java"})
    result = explain(gauntlet, name, broken(text, (right, wrong)))
    number = text[: text.index(right)].count("\n")
    fix = result["fix"]
    assert (fix["file"], fix["line"], fix["score"]) == (name, number + 1, 10) and "more" not in fix
    assert wrong in fix["before"] and fix["after"] == text.splitlines()[number]
    assert result["score"] < 10


def test_three_mistakes_in_a_file_as_windows_saves_it(gauntlet):
    write_problem(gauntlet)
    debug = ("    sum += a[i];\n", '    sum += a[i];\n    printf("at %d\\n", i); // h\u00e9\n')
    text = broken(C, ("best = a[0]", "best = 0"), ("Largest", "Biggest"), debug)
    result = explain(gauntlet, "a.c", "\ufeff" + text.replace("\n", "\r\n"))
    assert [line for line, _ in changes(result)] == [6, 11, 13]
    assert changes(result)[1:] == [(11, "// h\u00e9"), (13, C.splitlines()[11].strip())]
    assert "\r" not in str(result["fix"].values())


def test_a_missing_token_and_then_another_mistake(gauntlet):
    write_problem(gauntlet)
    result = explain(gauntlet, "a.c", broken(C, ("sum = 0;", "sum = 0"), ("sum +=", "sum -=")))
    assert (result["verdict"], result["score"]) == ("CE", 0)
    assert changes(result) == [(7, "int sum = 0;"), (10, "sum += a[i];")]


def test_a_line_comes_from_a_classmate_in_the_students_names(gauntlet):
    write_problem(gauntlet)
    gauntlet.write("right.py", PYTHON.replace("total", "whole").replace("best", "top"))
    wrong = broken(PYTHON, ("    total += a[i]\n", ""))
    result = explain(gauntlet, "a.py", wrong, "right.py")
    [(_, after)] = changes(result)
    assert "total += a[i]" in after and result["fix"]["origin"] == "classmate"


def test_an_edit_that_only_fits_the_cases_is_no_fix(gauntlet):
    """On these cases `n * 2` and `n + 2` agree. Only fresh inputs tell them apart."""
    gauntlet.write("p/right.py", "print(int(input()) * 2)\n")
    settings = {"reference": "right.py", "input": "n: 1..50\n"}
    write_problem(gauntlet, [{"text": "2\n", "expect": "4\n"}], **settings)
    assert changes(explain(gauntlet, "a.py", "print(int(input()) * 1)\n")) == [
        (1, "print(int(input()) * 2)")
    ]
    assert changes(explain(gauntlet, "b.py", "n = int(input())\nprint(n - 2)\n")) == [
        (2, "print(n * 2)")
    ]


def test_a_program_that_is_far_from_right_gets_no_line(gauntlet):
    write_problem(gauntlet)
    result = explain(gauntlet, "a.py", "import sys\nprint(len(sys.stdin.read()))\n")
    assert result["verdict"] == "WA" and not {"fix", "suspect"} & result.keys()


def test_an_overflow_that_only_a_large_case_shows(gauntlet):
    large = {"text": "3000\n" + "1000000 " * 3000, "expect": "3000000000\n"}
    write_problem(gauntlet, [{"text": "2\n1 2\n", "expect": "3\n"}, large])
    text = """#include <stdio.h>
int main(void) {
  int n, x;
  int sum = 0;
  for (scanf("%d", &n); n > 0; n--) { scanf("%d", &x); sum += x; }
  printf("%d\\n", sum);
}
"""
    assert changes(explain(gauntlet, "a.c", text)) == [
        (4, "long long sum = 0;"),
        (6, 'printf("%lld\\n", sum);'),
    ]


def test_cases_with_arguments_and_exit_codes(gauntlet):
    cases = [{"args": ["a"] * n, "exit": int(n != 2), "expect": ""} for n in range(4)]
    write_problem(gauntlet, cases)
    text = "int main(int count, char** words) {\n  if (count < 3) return 1;\n  return 0;\n}\n"
    assert changes(explain(gauntlet, "a.c", text)) == [(2, "if (count != 3) return 1;")]


FUNCTION = "def place(x, row):\n    for i, y in enumerate(row):\n        if x < y:\n            return i\n    return len(row)\n"
CALLS = {"place(2, [1, 2, 3])": 1, "place(9, [1])": 1, "place(0, [4, 5])": 0, "place(4, [4])": 0}


def test_a_function_behind_the_teachers_driver(gauntlet):
    gauntlet.write("p/driver.py", "from places import *\nprint(eval(input()))\n")
    cases = [{"text": call + "\n", "expect": f"{value}\n"} for call, value in CALLS.items()]
    write_problem(gauntlet, cases, submit="places.py", provide="driver.py")
    result = explain(gauntlet, "places-1.py", FUNCTION)
    assert changes(result) == [(3, "if x <= y:")] and result["fix"]["file"] == "places-1.py"


def write_unit_tests(gauntlet, calls):
    tests = "".join(
        f"    def test_{i}(self): self.assertEqual({call}, {value})\n"
        for i, (call, value) in enumerate(calls.items())
    )
    head = "import unittest\nfrom places import *\nclass T(unittest.TestCase):\n"
    gauntlet.write("p/test_places.py", head + tests)
    group = {"name": "unit", "points": 10, "tests": "test_places.py"}
    write_problem(gauntlet, group=group, submit="places.py")


@pytest.mark.parametrize("line", ["if x < y:", "if x <= y"])
def test_a_function_under_unit_tests(gauntlet, line):
    write_unit_tests(gauntlet, CALLS)
    text = broken(FUNCTION, ("if x < y:", line))
    assert changes(explain(gauntlet, "places.py", text)) == [(3, "if x <= y:")]


def test_a_missing_token_under_unit_tests_in_c(gauntlet):
    test = "#include <assert.h>\nint twice(int);\nvoid test_four(void) { assert(twice(2) == 4); }\n"
    gauntlet.write("p/test_twice.c", test)
    group = {"name": "unit", "points": 10, "tests": "test_twice.c"}
    write_problem(gauntlet, group=group, submit="twice.c")
    result = explain(gauntlet, "twice.c", "int twice(int n) {\n  return 2 * n\n}\n")
    assert result["verdict"] == "CE" and changes(result) == [(2, "return 2 * n;")]


@pytest.mark.unsanitized
def test_a_sleeping_program_ends_its_search_and_leaves_no_builds(gauntlet, tmp_path):
    write_problem(gauntlet)
    text = "#include <unistd.h>\n" + broken(
        C, ("  int sum = 0;", "  int sum = 1000; usleep(50000);")
    )
    program = gauntlet.write("a.c", text.replace("printf(", 'if (n) puts("?"); else printf('))
    cache = {"GAUNTLET_CACHE_DIR": tmp_path / "own-cache"}
    # Without a bound, its thousands of runs would take minutes.
    options = ["--explain", "--explain-seconds", 3]
    assert gauntlet.judge("./p", program, *options, env=cache, timeout=100)["verdict"] == "WA"
    builds = [path.read_bytes() for path in tmp_path.rglob("main")]
    assert builds and not any(b"GAUNTLET_SERVE" in build for build in builds)


@needs("javac")
@pytest.mark.unsanitized
@pytest.mark.long
def test_an_edit_of_another_type_does_not_cost_java_the_other_edits(gauntlet):
    write_problem(gauntlet, limits={"time": 0.3, "time_factors": True})
    text = broken(
        JAVA,
        ("int best;", "long unused = 0;\n    int best;"),
        ("if (x > best) best = x;", "if (x > best) { best = x; continue; }"),
    )
    assert "continue" not in explain(gauntlet, "Main.java", text)["fix"]["after"]


def test_a_moved_line_leaves_no_blank_one(gauntlet):
    write_problem(gauntlet, [{"text": f"{n}\n", "expect": f"{sum(range(n))}\n"} for n in (3, 5)])
    text = "def f(n):\n  s = 0\n  for i in range(n):\n    s += i\n    return s\nprint(f(int(input())))\n"
    assert explain(gauntlet, "a.py", text)["fix"]["after"] == "  return s"


def test_a_number_of_a_hidden_case_is_no_edit_of_the_students_own(gauntlet):
    cases = [{"text": f"{n}\n", "expect": f"{n + 4271}\n"} for n in (0, 5)]
    write_problem(gauntlet, cases)
    fix = explain(gauntlet, "a.py", "print(int(input()) + 4270)\n")["fix"]
    assert "4271" in fix["after"] and fix["origin"] == "hidden case"


def test_nor_is_a_number_of_a_hidden_unit_test_or_argument(gauntlet):
    write_unit_tests(gauntlet, {"place(0)": 4271, "place(5)": 4276})
    fix = explain(gauntlet, "places.py", "def place(x):\n    return x + 4270\n")["fix"]
    assert "4271" in fix["after"] and fix["origin"] == "hidden case"
    write_problem(
        gauntlet, [{"args": [str(n)], "expect": f"{n == 4271}\n"} for n in (7, 4271, 5000)]
    )
    fix = explain(gauntlet, "a.py", "import sys\nprint(int(sys.argv[1]) == 4270)\n")["fix"]
    assert "4271" in fix["after"] and fix["origin"] == "hidden case"
