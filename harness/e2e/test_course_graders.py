"""The tests of Moodle VPL, GitHub Classroom, OSTEP and check50, judged as those tools would."""

import csv
import json
import shutil

import pytest
import yaml
from other_judges import NARROW, TWICE, TWICE_C, outcome_of, scores_with_copy, write_all

from support import cases_of, needs

VPL_CASES = """case = small
grade reduction = 60%
input = 4
output = 8
case = large
grade reduction = 60%
fail message = Try 100.
input = 100
output = two hundred
output = 200
case = negative
grade reduction = 10%
expected exit code = 3
input = -1
output = *"too small"
"""
# The prompt is in a buffer when the complaint goes to standard error.
COMPLAINS_C = r"""#include <stdio.h>
int main(void) { int n; printf("Number: "); scanf("%d", &n);
  if (n < 0) return fputs("too small\n", stderr), 1;
  printf("%d\n", 2 * n); }"""


def test_vpl_takes_each_reduction_from_full_marks(gauntlet):
    write_all(gauntlet, "vpl", {"vpl_evaluate.cases": VPL_CASES})
    programs = {
        "complains.c": COMPLAINS_C,
        "exits.py": "n = int(input('Number: '))\nexit(3) if n < 0 else print(2 * n)",
        "narrow.py": NARROW,
        "silent.py": "input()",
        "broken.c": "int main( {",
    }
    write_all(gauntlet, ".", programs)
    assert scores_with_copy(gauntlet, "./vpl", *programs) == [100, 100, 30, 0, 0]
    assert cases_of(gauntlet.judge("./vpl", "narrow.py"))[1]["hint"] == "Try 100."


def test_a_vpl_run_script_builds_the_submission(gauntlet):
    script = (
        ". common_script.sh\r\nget_source_files c\r\ngcc -DK=2 -o vpl_execution $SOURCE_FILES\r\n"
    )
    write_all(gauntlet, "vpl", {"vpl_evaluate.cases": "input=4\noutput=8", "vpl_run.sh": script})
    gauntlet.write("right.c", TWICE_C.replace("2*n", "K*n"))
    write_all(gauntlet, "cheat", {"a.c": "no C", "vpl_execution": "#!/bin/sh\necho 8"})
    assert scores_with_copy(gauntlet, "./vpl", "right.c", "cheat") == [100, 0]


def classroom(gauntlet, *tests, folder="lab", **files):
    listed = [{"name": f"t{number}", "points": 1, **test} for number, test in enumerate(tests)]
    gauntlet.write(f"{folder}/.github/classroom/autograding.json", json.dumps({"tests": listed}))
    return "./" + write_all(gauntlet, folder, files)


def test_classroom_tests_share_one_folder(gauntlet):
    lab = classroom(
        gauntlet,
        {"setup": "mkdir out", "run": "gcc -o out/twice src/twice.c", "points": 10},
        {"run": "out/twice", "input": "4", "output": "8\r\n", "comparison": "exact", "points": 20},
        {"run": "out/twice", "input": "100", "output": r"^2\d\d$", "comparison": "regex"},
        {"run": "cat .setting cmake-build-debug/note", "output": "ab", "points": 4},
    )
    more = {".setting": "a", "cmake-build-debug/note": "b"}
    write_all(gauntlet, "class/ann", {"src/twice.c": TWICE_C, **more})
    write_all(gauntlet, "class/bob/lab-main", {"src/twice.c": TWICE_C.replace("2*n", "n+4")})
    write_all(gauntlet, "class/cat", {"src/twice.c": "no C"})
    shutil.make_archive(gauntlet.folder / "ann", "zip", gauntlet.folder / "class", "ann")
    students = ("class/ann", "class/bob", "class/cat", "ann.zip")
    assert scores_with_copy(gauntlet, lab, *students) == [35, 30, 0, 35]
    assert outcome_of(gauntlet.judge(lab, "class/ann", "--group", "t1"))[:2] == ("AC", 30)

    (gauntlet.folder / "class/dan").mkdir()
    (gauntlet.folder / "ann.zip").rename(gauntlet.folder / "class/dan/work.zip")
    gauntlet.run("grade", "class", "--problem", lab, "--out", "out")
    with (gauntlet.folder / "out/gradebook.csv").open(encoding="utf-8-sig") as file:
        assert [row["lab"] for row in csv.DictReader(file)] == ["35", "30", "0", "35"]


@pytest.mark.parametrize(
    ("test", "verdict", "reason"),
    [
        ({"run": "mvn test"}, "JE", "mvn, which needs the network"),
        ({"run": "bash inner.sh"}, "JE", "gradle, which needs the network"),
        ({"run": "sh -c 'no-such-tool 1'"}, "JE", "no-such-tool: not found"),
        ({"setup": "sudo -H pip3 install no-such", "run": "false"}, "JE", "package no-such"),
        ({"setup": "sudo apt-get install -y no-such", "run": "false"}, "JE", "package no-such"),
        ({"setup": "python -m pip install pytest", "run": "false"}, "WA", "exit code is 1"),
        ({"setup": "pip install no-such", "run": "true"}, "AC", ""),
        ({"run": "echo 'key: not found'; ./missing"}, "WA", "key: not found"),
    ],
)
def test_a_failure_for_want_of_a_tool_has_no_score(gauntlet, test, verdict, reason):
    lab = classroom(gauntlet, test, **{"inner.sh": "gradle test 2>/dev/null"})
    result = gauntlet.judge(lab, lab, expect=(0, 1, 3))
    assert result["verdict"] == verdict and (result["score"] is None) == (verdict == "JE")
    assert reason in cases_of(result)[-1].get("message", "")


def test_the_teachers_tests_win_and_a_solution_is_not_lent(gauntlet):
    check = "from twice import twice\nassert twice(4) == 8\n"
    right = "def twice(n): return 2 * n\n"
    lab = classroom(
        gauntlet, {"run": "python test_twice.py"}, **{"test_twice.py": check, "twice.py": right}
    )
    write_all(gauntlet, "honest", {"twice.py": right})
    write_all(gauntlet, "cheat", {"twice.py": "def twice(n): pass", "test_twice.py": ""})
    write_all(gauntlet, "editor", {"twice.py": right, "test_twice.py": check + "print(1)"})
    results = gauntlet.report("judge", lab, "honest", "cheat", "editor")["results"]
    assert [(one["score"], "flags" in one) for one in results] == [(1, False), (0, True), (1, True)]
    gauntlet.write("other/notes.py", "")
    assert gauntlet.judge(lab, "other", expect=(1, 3))["score"] != 1


WORKFLOW = """jobs:
  grade:
    steps:
    - uses: actions/checkout@v4
    - id: tests
      uses: classroom-resources/autograding-python-grader@v1
      with: {max-score: 30, setup-command: pip install pytest}
    - id: io
      uses: classroom-resources/autograding-io-grader@v1
      with: {test-name: io, command: python3 twice.py, input: 4, expected-output: 8,
             comparison-method: exact, max-score: 5}
"""
PYTESTS = """import pytest
from twice import twice
@pytest.mark.parametrize("n", [1, 2, 100])
def test_twice(n): assert twice(n) == 2 * n
"""


def test_ci_needs_only_classrooms_file(gauntlet):
    program = (
        "def twice(n): return 2 * (n % 100)\nif __name__ == '__main__': print(twice(int(input())))"
    )
    files = {
        ".github/workflows/classroom.yml": WORKFLOW,
        "twice.py": program,
        "twice_test.py": PYTESTS,
    }
    repository = gauntlet.folder / write_all(gauntlet, "repository", files)
    (repository / "docs").mkdir()
    done = gauntlet.run("ci", "--out", gauntlet.folder / "out", cwd=repository / "docs", expect=1)
    (result,) = yaml.safe_load((gauntlet.folder / "out/report.yaml").read_text())["results"]
    assert (result["score"], result["max_score"]) == (25, 35)
    assert "1 failed, 2 passed" in done.stdout and "test_twice[100]" in done.stdout
    assert scores_with_copy(gauntlet, "./repository", "repository") == [25]


CHECKS = """check50:
  checks:
    doubles:
    - {run: ./twice, stdin: 100, stdout: 200, exit: 0}
    keeps a file:
    - run: echo 4 | ./twice >result 2>&1; echo none >&2
      stdout: none
    - {run: cat result, stdout: "twice"}
    starts afresh:
    - {run: test -e result, exit: 1}
"""


@needs("make")
def test_check50_compiles_the_program_and_gives_each_check_a_folder(gauntlet):
    write_all(gauntlet, "checks", {".cs50.yaml": CHECKS})
    write_all(gauntlet, ".", {"twice-1.c": TWICE_C, "mine.c": TWICE_C})
    assert scores_with_copy(gauntlet, "./checks", "twice-1.c", "mine.c") == [3, 2]
    assert gauntlet.judge("./checks", "mine.c")["flags"][0]["unsettles"]


COPY_C = r"""#include <stdio.h>
int main(int argc, char** argv) {
  if (argc < 2) return fprintf(stderr, "usage: %s FILE\n", argv[0]), 1;
  FILE *in = fopen(argv[1], "r"), *out = argc > 2 ? fopen(argv[2], "w") : stdout;
  for (int c; (c = getc(in)) != EOF;) putc(c, out);
}"""
OSTEP = {
    1: {"run": "./copy tests/1.in", "in": "a  b\n", "out": "a  b\n"},
    2: {"run": "./copy", "err": "usage: ./copy FILE\n", "rc": "1\n"},
    3: {
        "pre": "echo x > made",
        "run": "./copy made tests-out/3.other",
        "post": "echo y",
        "other": "x\n",
    },
    4: {
        "pre": "uname > tests/4.out; uname > own",
        "run": "./copy own",
        "out": "from another machine",
    },
}


def test_ostep_compares_both_streams_the_code_and_the_other_file(gauntlet):
    for number, parts in OSTEP.items():
        for ending, text in {"out": "", "err": "", "rc": "0\n", **parts}.items():
            gauntlet.write(f"project/tests/{number}.{ending}", text)
    programs = {
        "copy.c": COPY_C,
        "exit_zero.c": COPY_C.replace(", 1;", ", 0;"),
        "no_last_byte.c": COPY_C.replace("!= EOF", "!= '\\n'"),
    }
    write_all(gauntlet, ".", programs)
    assert scores_with_copy(gauntlet, "./project", *programs) == [100, 75, 25]


def test_plain_still_reads_only_the_inputs_and_answers(gauntlet):
    files = {"1.in": "4", "1.out": "8", "1.run": "./a 5", "1.rc": "1", "init.yml": "points: 5"}
    write_all(gauntlet, "both", files)
    gauntlet.write("twice.py", TWICE)
    assert gauntlet.judge("./both", "twice.py", "--plain")["score"] == 100
