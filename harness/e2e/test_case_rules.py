"""The keys of gauntlet.yaml that say how a case runs, and what is built with a submission."""

import pytest

from support import needs

START = "format: gauntlet-problem/1\n"
SCALE = "#!/bin/sh\nread n\necho $((n * ${1:-1} + $(cat bias)))\n"


def verdicts(result):
    return [case["verdict"] for group in result["groups"] for case in group["cases"]]


@pytest.fixture
def scale(gauntlet):
    """The reference multiplies its input by its argument, and adds the number in a file."""
    gauntlet.write("p/reference.sh", SCALE)
    gauntlet.write("p/generate.sh", '#!/bin/sh\necho "${1#seed=}" | cut -c1-3 | sed s/^/1/\n')
    gauntlet.write("p/one", "1")
    gauntlet.write("p/secret", "7654321")
    gauntlet.write(
        "p/gauntlet.yaml",
        START
        + """reference: reference.sh
generators: {numbers: generate.sh}
args: [2]
files: {bias: one}
groups:
  - name: open
    points: 3
    scoring: sum
    reveal: cases
    cases:
      - {name: usual, text: "5\\n"}
      - {name: tripled, text: "5\\n", args: 3}
      - {name: bare, text: "5\\n", args: []}
  - name: hidden
    points: 2
    scoring: sum
    cases:
      - {name: usual, generate: numbers}
      - {name: biased, generate: numbers, files: {bias: secret}}
""",
    )
    return "p"


def test_the_reference_runs_as_a_submission_does(gauntlet, scale):
    gauntlet.run("generate", scale, "--out", "made")
    names = ("usual", "tripled", "bare")
    answers = [(gauntlet.folder / f"made/open/{name}.ans").read_text() for name in names]
    assert answers == ["11\n", "16\n", "6\n"]
    fixed = gauntlet.write("fixed.sh", "#!/bin/sh\nread n\necho $((n * 2 + 1))\n")
    assert verdicts(gauntlet.judge(scale, fixed, expect=1)) == ["AC", "WA", "WA", "AC", "WA"]


def test_a_changed_file_changes_the_answers_and_the_results(gauntlet, scale):
    right = gauntlet.write("right.sh", SCALE)
    stale = gauntlet.write("stale.sh", SCALE.replace("$(cat bias)", "1"))
    assert gauntlet.judge(scale, stale, expect=1)["score"] == 4
    gauntlet.write("p/one", "2")
    assert gauntlet.judge(scale, stale, expect=1)["score"] == 0
    assert gauntlet.judge(scale, right)["score"] == 5


def test_stress_uses_the_rules_of_the_problem(gauntlet, scale):
    gauntlet.run("stress", scale, gauntlet.write("right.sh", SCALE), "--runs", 10)
    deaf = gauntlet.write("deaf.sh", SCALE.replace("${1:-1}", "1"))
    gauntlet.run("stress", scale, deaf, "--runs", 10, expect=1)


@pytest.mark.unsanitized
def test_a_bundle_holds_no_file_of_a_hidden_case(gauntlet, scale):
    gauntlet.write("a.yaml", "format: gauntlet-assignment/1\nseed: s\nproblems: [./p]\n")
    assert "4 of 5" in gauntlet.run("bundle", "a.yaml", "--ci", "gitlab", "--out", "out").stdout
    public = gauntlet.folder / "out/.gauntlet/problems/p"
    assert not [f for f in public.rglob("*") if f.is_file() and b"7654321" in f.read_bytes()]
    assert verdicts(gauntlet.judge(public, gauntlet.write("right.sh", SCALE))) == ["AC"] * 4


@needs("gcc")
def test_named_files_replace_the_standard_streams(gauntlet):
    with_files = """#include <stdio.h>
int main(void) { int n; freopen("sum.in", "r", stdin); freopen("sum.out", "w", stdout);
  scanf("%d", &n); printf("%d\\n", n + 1); }
"""
    gauntlet.write("p/reference.c", with_files)
    gauntlet.write(
        "p/gauntlet.yaml",
        START + "reference: reference.c\nfile_io: sum\n"
        "groups: [{name: g, points: 1, cases: [{name: a, text: '4'}]}]",
    )
    assert gauntlet.judge("p", gauntlet.write("files.c", with_files))["verdict"] == "AC"
    right = gauntlet.write("five.sh", "#!/bin/sh\necho 5 >sum.out\n")
    assert gauntlet.judge("p", right)["verdict"] == "AC"
    printing = gauntlet.write("prints.sh", "#!/bin/sh\necho 5\n")
    assert gauntlet.judge("p", printing, expect=1)["verdict"] == "WA"


@needs("gcc")
def test_provided_files_are_built_with_the_submission_and_win(gauntlet):
    gauntlet.write("p/twice.h", "int twice(int);\n#define START 21\n")
    gauntlet.write(
        "p/driver.c",
        '#include <stdio.h>\n#include "twice.h"\nint main(void) { printf("%d\\n", twice(START)); }',
    )
    gauntlet.write("p/answer", "42\n")
    gauntlet.write(
        "p/gauntlet.yaml",
        START + "provide: [driver.c, twice.h]\n"
        "groups: [{name: g, points: 1, cases: [{name: a, text: '', answer: answer}]}]",
    )
    gauntlet.write("ann/twice.c", '#include "twice.h"\nint twice(int n) { return 2 * n; }\n')
    gauntlet.write("ann/twice.h", "int twice(int);\n#define START 1\n")
    assert gauntlet.judge("p", "ann")["verdict"] == "AC"
    assert gauntlet.judge("p", "ann/twice.c")["verdict"] == "AC"


@needs("python3")
def test_a_module_that_only_the_provided_driver_imports_stays(gauntlet):
    gauntlet.write("p/main.py", "import p, words\nprint(p.twice(words.START))\n")
    gauntlet.write("p/answer", "42\n")
    gauntlet.write(
        "p/gauntlet.yaml",
        START + "provide: {python: main.py}\n"
        "groups: [{name: g, points: 1, cases: [{name: a, text: '', answer: answer}]}]",
    )
    for student in ("ann", "bob"):
        tried = 'if __name__ == "__main__":\n    print(twice(int(input())))\n'
        gauntlet.write(f"class/{student}/p.py", "def twice(n):\n    return 2 * n\n" + tried)
        gauntlet.write(f"class/{student}/words.py", "START = 21\n")
    assert gauntlet.judge("p", "class/ann")["verdict"] == "AC"
    graded = gauntlet.report("grade", "class", "--problem", "p", "--out", "out")
    assert [result["score"] for result in graded["results"]] == [1, 1]


@needs("python3")
def test_the_reference_is_built_with_the_provided_driver(gauntlet):
    gauntlet.write("p/main.py", "import add\nprint(add.add(1, 2))\n")
    right = gauntlet.write("p/add.py", "def add(a, b):\n    return a + b\n")
    settings = "reference: add.py\ngroups: [{name: g, points: 1, cases: [{name: a, text: ''}]}]\n"
    gauntlet.write("p/gauntlet.yaml", START + settings + "provide: {python: main.py}")
    assert gauntlet.judge("p", right)["verdict"] == "AC"
    silent = gauntlet.write("lazy/add.py", "def add(a, b):\n    exit()\n")
    assert gauntlet.judge("p", silent, expect=1)["verdict"] == "WA"
    gauntlet.write("p/main.py", "import add\nprint(add.add(3, 4))\n")
    assert gauntlet.judge("p", right)["verdict"] == "AC"
    gauntlet.write("p/gauntlet.yaml", START + settings + "provide: {pyton: main.py}")
    assert "Did you mean 'python'?" in gauntlet.run("judge", "p", right, expect=2).stderr


def test_a_bundle_refuses_to_ship_a_hidden_input(gauntlet):
    for name, text in {"1.in": "1\n", "2.in": "2\r\n", "1.ans": "0\n"}.items():
        gauntlet.write(f"p/tests/{name}", text)
    gauntlet.write(
        "p/gauntlet.yaml",
        START
        + """provide: tests
groups:
  - {name: a, points: 1, reveal: cases, cases: [{name: a, input: tests/1.in, answer: tests/1.ans}]}
  - {name: b, points: 1, cases: [{name: b, input: tests/2.in, answer: tests/1.ans}]}
""",
    )
    gauntlet.write("a.yaml", "format: gauntlet-assignment/1\nproblems: [./p]\n")
    done = gauntlet.run("bundle", "a.yaml", "--ci", "gitlab", "--out", "out", expect=2)
    assert "holds 2.in, the input of a hidden case" in done.stderr


def test_an_override_may_exceed_the_points_of_the_chosen_cases(gauntlet, scale):
    for student in ("ann", "bob"):
        gauntlet.write(f"class/{student}/p.sh", SCALE)
    gauntlet.write(
        "a.yaml",
        "format: gauntlet-assignment/1\nproblems: [./p]\n"
        "overrides: [{student: ann, problem: p, score: 5, reason: Shown in class.}]\n",
    )
    gauntlet.run("grade", "class", "--assignment", "a.yaml", "--out", "out", "--group", "open")
    assert (gauntlet.folder / "out/partial-scores.csv").exists()


def test_a_total_and_a_derived_time_limit(gauntlet):
    gauntlet.write("p/cat.sh", "#!/bin/sh\ncat\n")
    gauntlet.write(
        "p/gauntlet.yaml",
        START
        + """reference: cat.sh
derive_time: {resolution: 7}
solutions: [{program: cat.sh, verdict: AC, timed: true}]
total: {combine: max, parts: [{group: a}, {group: b}]}
groups:
  - {name: a, points: 3, cases: [{name: a, text: a}]}
  - {name: b, points: 5, cases: [{name: b, text: b}]}
""",
    )
    result = gauntlet.judge("p", gauntlet.write("a.sh", "#!/bin/sh\necho a\n"), expect=1)
    assert (result["score"], result["max_score"], result["time_limit_seconds"]) == (3, 5, 7)
    gauntlet.run("verify", "p")
