"""Polygon packages, CMS tasks and DMOJ problems, judged as those judges would."""

import pytest
from other_judges import NARROW, TWICE, TWICE_C, outcome_of, scores_with_copy, write_all

from support import cases_of

POLYGON = """<problem short-name="twice"><judging><testset name="tests">
<time-limit>1000</time-limit><memory-limit>268435456</memory-limit>
<input-path-pattern>tests/%02d</input-path-pattern>
<answer-path-pattern>tests/%02d.a</answer-path-pattern>
<tests><test group="small" points="20"/><test group="large" points="40" cmd="gen 100"/>
<test group="large" points="40" cmd="gen 7 3" from-file="3"/></tests>
<groups><group name="large" points-policy="each-test">
<dependencies><dependency group="small"/></dependencies></group></groups>
</testset></judging>
<files><executables><executable><source path="gen.sh"/></executable></executables></files>
<assets><checker><source path="check.sh"/></checker>{}<solutions>
<solution tag="main"><source path="main.py"/></solution>
<solution tag="wrong-answer"><source path="narrow.py"/></solution></solutions></assets></problem>"""
POLYGON_FILES = {
    "tests/01": "4\n",
    "gen.sh": '#!/bin/sh\n[ $# -lt 3 ] || exit 1\necho "$1" >"${2:-/dev/stdout}"',
    # Half the answer earns 10 points.
    "check.sh": '#!/bin/sh\nread -r got <"$2"; read -r wanted <"$3"; [ "$got" = "$wanted" ] && exit\n'
    '[ "$got" = $((wanted / 2)) ] || exit 1\necho points 10 >&2; exit 7',
    "talk.sh": '#!/bin/sh\ncat "$1"; read -r reply; echo "$reply" >"$2"',
    "main.py": TWICE,
    "narrow.py": NARROW,
}
PROGRAMS = {
    "twice.py": TWICE,
    "narrow.py": NARROW,
    "half.py": "n = int(input())\nprint(n if n == 7 else 2 * n)",
    "large.py": "n = int(input())\nprint(0 if n == 4 else 2 * n)",
}


@pytest.mark.parametrize("interactor", ["", '<interactor><source path="talk.sh"/></interactor>'])
def test_a_polygon_package_makes_its_tests_and_scores_its_groups(gauntlet, interactor):
    write_all(gauntlet, "package", {"problem.xml": POLYGON.format(interactor), **POLYGON_FILES})
    write_all(gauntlet, ".", PROGRAMS)
    assert scores_with_copy(gauntlet, "./package", *PROGRAMS) == [100, 60, 70, 0]
    checks = gauntlet.report("verify", "./package")["problems"][0]["checks"]
    assert {check["name"]: check["status"] for check in checks}["solutions"] == "passed"


def cms_task(gauntlet, settings, files):
    usual = {
        "task.yaml": "name: twice\ntime_limit: 1\nmemory_limit: 256\n" + settings,
        "gen/GEN": "#ST: 40\n4\n#ST: 60\n7\n100\n",
        "gen/generator.py": "import sys\nfrom numbers_of import same\nprint(same(sys.argv[1]))",
        "gen/numbers_of.py": "def same(x): return x",
    }
    return "./" + write_all(gauntlet, "task", {**usual, **files})


def test_a_cms_checker_gives_each_subtask_its_least_credit(gauntlet):
    checker = (
        '#!/bin/sh\nread -r wanted <"$2"; read -r got <"$3"\n'
        'if [ "$got" = "$wanted" ]; then echo 1.0; elif [ "$got" = $((wanted / 2)) ]; then echo 0.5\n'
        "else echo 0; echo far off >&2; fi"
    )
    files = {"check/checker.sh": checker, "sol/solution.py": TWICE}
    task = cms_task(gauntlet, "infile: ''\noutfile:\n", files)
    write_all(gauntlet, ".", PROGRAMS)
    assert scores_with_copy(gauntlet, task, *PROGRAMS) == [100, 40, 70, 60]
    assert cases_of(gauntlet.judge(task, "narrow.py"))[-1]["message"] == "far off"


def test_a_cms_grader_calls_the_submission_and_uses_the_default_files(gauntlet):
    grader = r"""#include <stdio.h>
#include "twice.h"
int main(void) { int n; fscanf(fopen("input.txt", "r"), "%d", &n);
  fprintf(fopen("output.txt", "w"), "%d\n", twice(n)); }"""
    right = "int twice(int n) { return 2 * n; }"
    files = {"sol/grader.c": grader, "sol/twice.h": "int twice(int);", "sol/solution.c": right}
    write_all(gauntlet, ".", {"a.c": right, "b.c": right.replace("2 * n", "n + 4"), "c.py": TWICE})
    assert scores_with_copy(gauntlet, cms_task(gauntlet, "", files), "a.c", "b.c", "c.py") == [
        100,
        40,
        0,
    ]


MANAGER = r"""#include <stdio.h>
int main(int argc, char** argv) { int n, reply = 0; scanf("%d", &n);
  FILE* to = fopen(argv[TO], "w"); FILE* from = fopen(argv[FROM], "r");
  fprintf(to, "%d\n", n); fflush(to); fscanf(from, "%d", &reply); printf("%d\n", reply == 2 * n); }"""
STUB = r"""#include <stdio.h>
int twice(int);
int main(int argc, char** argv) { int n; fscanf(fopen(argv[FROM], "r"), "%d", &n);
  fprintf(fopen(argv[TO], "w"), "%d\n", twice(n)); }"""


@pytest.mark.parametrize(("to", "back"), [("2", "1"), ("1", "2")])
def test_a_cms_manager_talks_through_named_pipes(gauntlet, to, back):
    files = {"check/manager.c": MANAGER, "sol/stub.c": STUB}
    files = {name: text.replace("TO", to).replace("FROM", back) for name, text in files.items()}
    programs = {
        "chatty.c": '#include <stdio.h>\nint twice(int n) { puts("hm"); fflush(stdout); return 2 * n; }',
        "crash.c": "int twice(int n) { return n > 4 ? *(volatile int*)0 : 8; }",
    }
    write_all(gauntlet, ".", programs)
    task = cms_task(gauntlet, "", files)
    assert scores_with_copy(gauntlet, task, *programs) == [100, 40]
    assert gauntlet.judge(task, "crash.c")["verdict"] == "RTE"


def test_an_output_only_task_takes_a_folder_of_outputs(gauntlet):
    files = {f"{kind}/{kind}{i}.txt": "1\n2\n" for kind in ("input", "output") for i in range(3)}
    write_all(gauntlet, "task", {"task.yaml": "output_only: true\ntotal_value: 30", **files})
    write_all(gauntlet, "outputs", {"output_000.txt": "1 \n2", "output_001.txt": "1\n\n2\n"})
    assert scores_with_copy(gauntlet, "./task", "outputs") == [10]


DMOJ_CASES = (
    "test_cases:\n- {in: 4, out: 8, points: 40}\n- {points: 60, batched: [{in: 100, out: 200}]}\n"
)
OWN_CHECKER = """from dmoj.checkers import standard
from dmoj.result import CheckerResult
def check(process_output, judge_output, point_value, submission_source, most, **kwargs):
    print("this is no verdict")
    if not standard.check(process_output, judge_output): return False
    return CheckerResult(True, point_value / (1 if len(submission_source) <= most else 2))
"""
OWN_JUDGE = """from dmoj.graders.interactive import InteractiveGrader
class Grader(InteractiveGrader):
    def interact(self, case, interactor):
        interactor.writeln(int(case.input_data()))
        return interactor.readint(1, 1000) == int(case.output_data())
"""
BRIDGED = '#!/bin/sh\ncmp -s "$1" "$2" && exit\necho note >&2; echo partial 1/4 >&2; exit 7'
TALKER = '#include <stdio.h>\nint main(int c, char** v) { int n, r; fscanf(fopen(v[1], "r"), "%d", &n);\nprintf("%d\\n", n); scanf("%d", &r); return r != K * n; }'


@pytest.mark.parametrize(
    ("settings", "files", "scores"),
    [
        ("", {}, [100, 40]),
        ("checker: {name: own.py, args: {most: 25}}", {"own.py": OWN_CHECKER}, [100, 20]),
        ("custom_judge: own.py", {"own.py": OWN_JUDGE}, [100, 40]),
        ("checker: linecount", {"200": "200\n0\n"}, [70, 40]),
        (
            "checker: {name: bridged, args: {files: b.sh, type: coci,"
            " args_format_string: '{output_file} {answer_file}'}}",
            {"b.sh": BRIDGED},
            [100, 55],
        ),
        ("interactive: {files: [t.c], flags: [-DK=2]}", {"t.c": TALKER}, [100, 40]),
    ],
)
def test_dmoj_checkers_and_interactors(gauntlet, settings, files, scores):
    data = {number: number for number in ("4", "8", "100", "200")}
    write_all(gauntlet, "problem", {"init.yml": DMOJ_CASES + settings, **data, **files})
    write_all(gauntlet, ".", PROGRAMS)
    assert scores_with_copy(gauntlet, "./problem", "twice.py", "narrow.py") == scores


def test_a_dmoj_generator_writes_the_answer_and_a_grader_brings_its_header(gauntlet):
    files = {
        "init.yml": "generator: gen.sh\nsignature_grader: {entry: entry.c, header: twice.h}\n"
        "test_cases: [{generator_args: [4], points: 0}, {generator_args: [100], points: 9}]",
        "gen.sh": '#!/bin/sh\necho "$@"; echo $(($1 * 2)) >&2',
        "twice.h": "typedef struct { int n; } Box;\nint twice(Box);",
        "entry.c": '#include "twice.h"\n' + TWICE_C.replace("2*n", "twice((Box){n})"),
    }
    write_all(gauntlet, "problem", files)
    write_all(
        gauntlet,
        ".",
        {
            "a.cpp": "int twice(Box b) { return 2 * b.n; }",
            "b.c": "int twice(Box b) { return 200; }",
        },
    )
    assert scores_with_copy(gauntlet, "./problem", "a.cpp", "b.c") == [9, 0]
    assert outcome_of(gauntlet.judge("./problem", "b.c"))[2] == ["WA", "SKIPPED"]
