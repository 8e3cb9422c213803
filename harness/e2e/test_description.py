"""The description under `input`, in the commands that use it."""

import pytest
import yaml

from support import needs

PROBLEM = """\
format: gauntlet-problem/1
bounds: {max_n: 30}
input: |
  n: 1..max_n
  a[n]: -1000..1000
reference: sum.c
groups:
  - name: shown
    points: 0
    reveal: cases
    cases:
      - {name: sample, text: "2\\n1 2\\n"}
  - name: hidden
    points: 100
    bounds: {max_n: 9}
    cases:
      - {name: least, text: "1\\n-1\\n"}
      - {name: any, generate: input n=max a=sorted, count: 2}
"""
SUM = """#include <stdio.h>
int main(void) {
  int n, x, sum = 0;
  for (scanf("%d", &n); n-- && scanf("%d", &x);) sum += TERM;
  printf("%d\\n", sum);
}
"""
# Longest paths in a tree. The wrong program looks only at those through vertex 1.
DIAMETER = """#include <stdio.h>
int n, joined[99][99], best;
int height(int vertex, int parent) {
  int first = 0, second = 0;
  for (int child = 1; child <= n; child++) {
    int below = joined[vertex][child] && child != parent ? 1 + height(child, vertex) : 0;
    if (below > first) second = first, first = below; else if (below > second) second = below;
  }
  if (COUNTS && first + second > best) best = first + second;
  return first;
}
int main(void) {
  scanf("%d", &n);
  for (int i = 1, u, v; i < n && scanf("%d %d", &u, &v); i++) joined[u][v] = joined[v][u] = u != v;
  height(1, 0);
  printf("%d\\n", best);
}
"""
SHUFFLED_TREE = """#include <stdio.h>
#include <stdlib.h>
int main(int argc, char** argv) {
  int label[25];
  srand(atoi(argv[argc - 1]));
  for (int i = 0; i < 25; i++) { int j = rand() % (i + 1); label[i] = label[j]; label[j] = i + 1; }
  puts("25");
  for (int i = 1; i < 25; i++) printf("%d %d\\n", label[i], label[rand() % i]);
}
"""


def described(gauntlet, old="", new=""):
    assert old in PROBLEM
    gauntlet.write("sum/sum.c", SUM.replace("TERM", "x"))
    gauntlet.write("positive.c", SUM.replace("TERM", "x > 0 ? x : 0"))
    return gauntlet.write("sum/gauntlet.yaml", PROBLEM.replace(old, new, 1)).parent


def generated(gauntlet, problem, out, *options):
    gauntlet.run("generate", problem, "--out", out, *options)
    return [path.read_text() for path in sorted((gauntlet.folder / out).glob("hidden/any-*.in"))]


def stressed(gauntlet, *arguments):
    return gauntlet.report("stress", *arguments, expect=1)["results"][0]["counterexample"]


def test_cases_follow_the_call_the_bounds_the_seed_and_the_text(gauntlet):
    plain = generated(gauntlet, described(gauntlet), "plain")
    for text in plain:
        count, *values = map(int, text.split())
        assert count == len(values) == 9 and values == sorted(values)
    assert plain[0] != plain[1] and plain != generated(gauntlet, "sum", "seeded", "--seed", "exam")
    edited = generated(gauntlet, described(gauntlet, "-1000..1000", "-1..2"), "edited")
    assert set(edited[0].split()[1:]) <= {"-1", "0", "1", "2"}


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("a[n]:", "a[n]", 5, "expected ':', found '-1000..1000'"),
        ("{max_n: 9}", "{max_n: 0}", 4, "in group 'hidden', no input fits"),
        ("1..max_n", "1..maxn", 4, "Did you mean 'max_n'?"),
        ("a=sorted", "b=sorted", 18, "the argument 'b=sorted' names no value"),
        ("n=max", "n=10", 18, "on line 4, 'n' can only be from 1 to 9"),
        ("1 2\\n", "1  2\\n", 12, "line 2, column 3: expected 'a', an integer from -1000 to 1000"),
        ("|\n  n: 1..max_n\n  a[n]: -1000..1000", "\n  n: 1..9", 3, "Write 'input: |'"),
        ("input: |", "input: >", 3, "Write 'input: |'"),
        ("|\n  n: 1..max_n", '\n  n: "a", k: 1..9', 3, "Write 'input: |'"),
    ],
)
def test_a_mistake_gets_its_line_and_cause(gauntlet, old, new, line, cause):
    done = gauntlet.run("generate", described(gauntlet, old, new), "--out", "out", expect=2)
    assert f"gauntlet.yaml:{line}" in done.stderr and cause in done.stderr


def test_a_counterexample_is_the_least_that_is_no_hidden_case(gauntlet):
    problem = described(gauntlet)
    assert stressed(gauntlet, problem, "positive.c")["input"] == "1\n-1\n"
    assert (
        gauntlet.judge(problem, "positive.c", "--explain")["counterexample"]["input"] == "1\n-2\n"
    )


def test_a_hidden_case_in_other_white_space_is_no_counterexample(gauntlet):
    text = PROBLEM.replace("input: |", "input: |\n  spacing free").replace("1\\n-1\\n", "1  -1")
    (described(gauntlet) / "gauntlet.yaml").write_text(text)
    assert gauntlet.judge("sum", "positive.c", "--explain")["counterexample"]["input"] == "1\n-2\n"


def test_a_validator_adds_its_rules_to_the_description(gauntlet):
    # It stands for one that is written with testlib: it exits with 0 or 3, and takes --group.
    script = (
        "#!/bin/sh\n# registerValidation\nread n; read a rest\n"
        'case "$*" in *"--group odd") [ $((a % 2)) != 0 ] || exit 3;; esac\n'
    )
    gauntlet.write("sum/odd.sh", script, 0o755)
    problem = described(gauntlet, "{max_n: 30}", "{max_n: 30, group: odd}\nvalidator: odd.sh")
    for seed in "abc":
        texts = generated(gauntlet, problem, seed, "--seed", seed)
        assert all(int(text.split()[1]) % 2 == 1 for text in texts)


def test_a_description_checks_and_shrinks_what_a_generator_makes(gauntlet):
    gauntlet.write("sum/five.sh", "#!/bin/sh\necho 5; echo 70 -900 3 $1 8\n", 0o755)
    calls = "generators: {five: five.sh}\nstress: [five {}]\nreference:"
    problem = described(gauntlet, "reference:", calls.replace("{}", "4"))
    assert stressed(gauntlet, problem, "positive.c")["input"] == "1\n-1\n"
    problem = described(gauntlet, "reference:", calls.replace("{}", "4000"))
    assert "line 2, column 11" in gauntlet.run("stress", problem, "positive.c", expect=2).stderr


def test_a_copy_keeps_the_description(gauntlet):
    problem = described(gauntlet, "generate: input n=max a=sorted, count: 2", 'text: "1\\n5\\n"')
    gauntlet.run("export", problem, "--format", "gauntlet", "--out", "copy")
    text = (problem / "gauntlet.yaml").read_text()
    copy = yaml.safe_load((gauntlet.folder / "copy" / "gauntlet.yaml").read_text())
    assert copy["input"] == yaml.safe_load(text)["input"]


@pytest.mark.unsanitized
def test_a_tree_of_a_generator_shrinks_to_the_least_tree(gauntlet):
    gauntlet.write("right.c", DIAMETER.replace("COUNTS", "1"))
    gauntlet.write("wrong.c", DIAMETER.replace("COUNTS", "vertex == 1"))
    gauntlet.write("tree.c", SHUFFLED_TREE)
    found = stressed(gauntlet, "--generator", "tree.c", "--reference", "right.c", "wrong.c")
    size, *ends = map(int, found["input"].split())
    assert size == 6 and len(ends) == 10 and set(ends) == set(range(1, 7))


@pytest.mark.unsanitized
def test_rooks_that_are_remembered_by_n_and_k_fail_on_two_single_squares(gauntlet):
    source = """#include <stdio.h>
    int n, k, used[8], known[9][9];
    char board[8][9];
    int count(int row, int left) {
      if (left == 0 || row == n) return left == 0;
      int ways = count(row + 1, left);
      for (int c = 0; c < n; c++)
        if (board[row][c] == '#' && !used[c]) used[c] = 1, ways += count(row + 1, left - 1), used[c] = 0;
      return ways;
    }
    int main(void) {
      while (scanf("%d %d", &n, &k) == 2 && n > 0) {
        for (int i = 0; i < n; i++) scanf("%s", board[i]);
        if (!known[n][k]) known[n][k] = count(0, k) + 1;
        printf("%d\\n", known[n][k] - 1);
      }
    }"""
    program = gauntlet.write("remembers.c", source)
    for seed in "123":
        found = stressed(gauntlet, "rooks", program, "--seed", seed)["input"]
        assert sorted(found.split("\n")) == sorted(["1 1", ".", "1 1", "#", "-1 -1", ""])


DRAWN = """\
format: gauntlet-problem/1
input: |
  grid[2][3]: squares ".#<" with 1 "<"
  tree: tree on 1..6
  roads[7]: graph on 1..4 directed, length: 1..9
reference: zero.c
groups: [{name: all, points: 1, cases: [{name: any, generate: input}]}]
"""


@pytest.mark.unsanitized
@needs("chromium")
def test_the_feedback_page_draws_boards_and_graphs(gauntlet, browser):
    gauntlet.write("drawn/gauntlet.yaml", DRAWN)
    gauntlet.write("drawn/zero.c", '#include <stdio.h>\nint main(void) { puts("0"); }')
    gauntlet.write("class/ann/drawn.c", "int main(void) {}")
    gauntlet.run("grade", "class", "--problem", "drawn", "--out", "out")
    browser.open(gauntlet.folder / "out/students/ann/feedback.html")
    signs = browser.run("[...document.querySelectorAll('.board i')].map(i => i.dataset.sign)")
    assert sorted(signs) == sorted(".....<") and browser.texts(".boards .legend") == []
    assert len(browser.texts(".graph path")) == 5 + 7
    assert browser.texts(".graph circle + text") == list("1234561234")
    assert browser.texts(".graph .weight") == ["1"] * 7
