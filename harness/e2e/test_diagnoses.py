"""What a student is told about a crash, misread input, an unset variable or a known mistake."""

import pytest
from function_problems import DRIVER_JAVA, DRIVER_PY, judge_all, write_problem

from support import needs

pytestmark = needs("gcc", "python3")


def diagnosis(gauntlet, problem, name, source, *options):
    result = gauntlet.judge(problem, gauntlet.write(name, source), "--explain", *options)
    assert result["verdict"] in ("WA", "RTE")
    return result.get("diagnosis", "")


@pytest.mark.unsanitized
def test_a_python_crash_on_a_hidden_case_gives_its_line_and_nothing_of_the_case(gauntlet):
    rules = {"submit": "calc.py", "provide": ["driver.py"], "reveal": "verdicts"}
    write_problem(gauntlet, {"driver.py": DRIVER_PY}, cases=[("987654\n", "1\n")], **rules)
    sent = {
        "library.py": "import json\ndef twice(n):\n    return json.dumps({(n, n): n})\n",
        "named.py": "def twice(n):\n    raise type(f'E{n}', (Exception,), {})(n)\n",
    }
    results = judge_all(gauntlet, sent, "--explain")
    assert results["library.py"]["diagnosis"] == (
        "The program stops at line 3 (`return json.dumps({(n, n): n})`) with TypeError: "
        "a value has the wrong type for what is done with it."
    )
    told = results["named.py"]["diagnosis"]
    assert "line 2 " in told and "987654" not in told


@needs("javac")
@pytest.mark.unsanitized
def test_a_java_crash_under_a_driver_gives_its_line(gauntlet):
    write_problem(gauntlet, {"Driver.java": DRIVER_JAVA}, provide=["Driver.java"])
    source = (
        "public class Calc {\n  public static int twice(int n) {\n"
        "    return new java.util.ArrayList<Integer>().get(n);\n  }\n}\n"
    )
    told = diagnosis(gauntlet, "p", "Calc.java", source)
    assert "line 3 " in told and "with IndexOutOfBoundsException" in told


def c_main(body):
    return f"#include <stdio.h>\nint main(void) {{\n{body}\n}}\n"


PAIRS = [("3\n4\n", "7\n"), ("20\n9\n", "29\n")]
NAMES = [("2\nann lee\n", "2 7\n"), ("5\nbo\n", "5 2\n")]
SETS = [("3\n5\n6\n7\n", "10\n12\n14\n"), ("2\n9\n4\n", "18\n8\n")]
SUM_OF_TWO = 'scanf("%d", &x);\nsum += x;\n' * 2 + 'printf("%d\\n", sum);'
MISTAKES = {
    "unconverted.py": (PAIRS, "a = input()\nb = input()\nprint(a + b)\n", "misread at line 1 "),
    "unsplit.py": ([("3 4\n", "7\n")], "print(int(input()) + int(input()))\n", "`split()` it"),
    "first_set.py": (SETS, "input()\nprint(2 * int(input()))\n", "Only the first data set"),
    "count.py": (SETS, "print(2 * int(input()))\n", "first line says how much data"),
    "all_but_last.py": (SETS, "for _ in range(int(input()) - 1): print(2 * int(input()))\n", ""),
    "comma.c": (
        PAIRS,
        c_main('int a = 0, b = 0;\nscanf("%d,%d", &a, &b);\nprintf("%d\\n", a + b);'),
        'misread at line 4 (`scanf("%d,%d", &a, &b);`): the format holds text',
    ),
    "double.c": (
        PAIRS,
        c_main('double a = 0, b = 0;\nscanf("%f%f", &a, &b);\nprintf("%.0f\\n", a + b);'),
        "`%f` is for the type `float *`",
    ),
    # No sum gives this answer, so the program fails whatever the stack holds.
    "unset.c": (
        [("3\n4\n", "seven\n")],
        c_main("int x, sum;\n" + SUM_OF_TWO + "\n"),
        "The variable `sum` is used",
    ),
    "set.c": (PAIRS, c_main("int x, sum, a[2];\nif (stdin) sum = a[0] = 1;\n" + SUM_OF_TWO), ""),
    "getline.cpp": (
        NAMES,
        "#include <iostream>\nint main() {\n  int n;\n  std::string name;\n  std::cin >> n;\n"
        "  std::getline(std::cin, name);\n  std::cout << n << ' ' << name.size();\n}\n",
        "misread at line 6 ",
    ),
    "Main.java": (
        NAMES,
        "public class Main {\n  public static void main(String[] words) {\n"
        "    var in = new java.util.Scanner(System.in);\n    int n = in.nextInt();\n"
        '    System.out.println(n + " " + in.nextLine().length());\n  }\n}\n',
        "misread at line 5 ",
    ),
}
SLOW_TO_BUILD = {"getline.cpp": needs("g++"), "Main.java": needs("javac")}


@pytest.mark.unsanitized
@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=[SLOW_TO_BUILD[name], pytest.mark.full])
        if name in SLOW_TO_BUILD
        else name
        for name in MISTAKES
    ],
)
def test_a_folder_of_cases_is_enough(gauntlet, name):
    cases, source, words = MISTAKES[name]
    told = diagnosis(gauntlet, gauntlet.plain_problem(cases), name, source)
    assert words in told if words else not told


ROOKS_C = """#include <stdio.h>
char board[9][12];
int n, taken[9];
long count(int from, int left) {
  long ways = !left;
  for (int r = from; left && r < n; r++)
    for (int c = 0; c < n; c++) {
      if (board[r][c] != '#' || taken[c]) continue;
      taken[c] = 1;
      ways += count(r + 1, left - 1);
      taken[c] = 0;
    }
  return ways;
}
int main(void) {
  int k;
  while (scanf("%d %d", &n, &k) == 2 && n > 0) {
    for (int r = 0; r < n; r++) scanf("%s", board[r]);
    printf("%ld\\n", count(0, k));
  }
}
"""
ANY_COLUMN = {"taken[c] = 1": "taken[c] = 0"}


@pytest.mark.unsanitized
@pytest.mark.parametrize(
    ("changes", "words"),
    [
        (
            {
                "count(r + 1": "count(from + 1",
                "left && r < n": "r + left <= n",
                "= !left;": "= 0;\n  if (!left) return 1;",
            },
            ["the one it started in"],
        ),
        (ANY_COLUMN | {'"%ld': '"Ways: %ld'}, ["share a column", "extra text"]),
        (ANY_COLUMN | {"while (": "if ("}, ["share a column", "first data set"]),
        (
            {'scanf("%s", board[r])': "fgets(board[r], 12, stdin)"},
            ["misread at line 18", "newline"],
        ),
        ({"count(r + 1": "count(r"}, []),
    ],
    ids=["pruning", "label", "two", "newline", "unknown"],
)
def test_a_mistake_is_named_behind_other_differences(gauntlet, changes, words):
    source = ROOKS_C
    for before, after in changes.items():
        assert before in source
        source = source.replace(before, after)
    told = diagnosis(gauntlet, "rooks", "a.c", source, "--group", "tiny")
    assert all(word in told for word in words) if words else not told


@pytest.mark.unsanitized
def test_a_checkers_reason_on_standard_output_reaches_the_result(gauntlet):
    checker = "print('log ' * 50000)\nprint('the sum is odd')\nraise SystemExit(43)\n"
    write_problem(gauntlet, {"check.py": checker}, checker="check.py", cases=[("1\n", "2\n")])
    result = gauntlet.judge("p", gauntlet.write("a.py", "print(3)\n"))
    assert result["groups"][0]["cases"][0]["message"].endswith("the sum is odd")
