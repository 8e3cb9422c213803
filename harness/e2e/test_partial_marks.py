"""A checker's partial marks never turn into full ones."""

import pytest

from support import SUM_C, cases_of, needs

HALF = "echo 0.5 > $3score_multiplier.txt; exit 42"


def judge(gauntlet, script, scoring, convention="icpc"):
    gauntlet.write("problem/check.sh", f"#!/bin/sh\n{script}\n")
    gauntlet.write(
        "problem/gauntlet.yaml",
        f"""format: gauntlet-problem/1
checker: {{program: check.sh, convention: {convention}}}
groups:
  - {{name: first, points: 10, scoring: {scoring}, cases: [{{name: a, input: 1.in, answer: 1.ans}}]}}
  - {{name: then, points: 90, scoring: sum, require_pass: [first], cases: [{{name: a, input: 1.in, answer: 1.ans}}]}}
""",
    )
    problem = gauntlet.plain_problem([("1 2\n", "3\n")])
    return gauntlet.judge(problem, gauntlet.write("sum.c", SUM_C), expect=None)


@pytest.mark.parametrize(
    "script, scoring, convention, verdict, score",
    [
        (HALF, "pass-fail", "icpc", "WA", 0),
        (HALF.replace("0.5", "0"), "pass-fail", "icpc", "WA", 0),
        (HALF.replace("0.5", "1"), "pass-fail", "icpc", "AC", 100),
        ("echo points 0.5 >&2; exit 7", "pass-fail", "testlib", "WA", 0),
        (HALF, "sum", "icpc", "AC", 5),
    ],
)
def test_partly_right_is_no_pass(gauntlet, script, scoring, convention, verdict, score):
    result = judge(gauntlet, script, scoring, convention)
    assert (result["verdict"], result["score"]) == (verdict, score)


@pytest.mark.parametrize(
    "script, convention, named",
    [
        ("echo 0 > $3score.txt; exit 42", "icpc", "score.txt"),
        ("echo 'partially correct (0) no' >&2; exit 0", "testlib", "_pc"),
    ],
)
def test_marks_that_cannot_count_are_a_judge_error(gauntlet, script, convention, named):
    result = judge(gauntlet, script, "sum", convention)
    assert (result["verdict"], result["score"]) == ("JE", None)
    assert named in cases_of(result)[0]["message"]


@pytest.mark.parametrize("config", ["", "cases: [{input: 1.in, output: 1.ans}]"])
@pytest.mark.parametrize(
    "script, verdict, score, named",
    [
        ("exit 42", "AC", 100, ""),
        ("echo 0 > $3score.txt; exit 43", "WA", 0, ""),
        ("echo 40 > $3score.txt; exit 43", "JE", None, "score.txt"),
        ("echo 40 > $3score.txt; exit 42", "JE", None, "score.txt"),
        (HALF, "JE", None, "score_multiplier.txt"),
    ],
)
def test_hydro_never_ignores_a_kattis_score(gauntlet, config, script, verdict, score, named):
    problem = gauntlet.sum_problem(1)
    gauntlet.write("sum/config.yaml", "checker_type: kattis\nchecker: check.sh\n" + config)
    gauntlet.write("sum/check.sh", f"#!/bin/sh\n{script}\n")
    result = gauntlet.judge(problem, gauntlet.write("sum.c", SUM_C), expect=None)
    assert (result["verdict"], result["score"]) == (verdict, score)
    assert named in result.get("message", "")


def scored_package(gauntlet, script):
    gauntlet.write(
        "sum/problem.yaml",
        "problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 1}\n",
    )
    gauntlet.write("sum/output_validator/check.sh", f"#!/bin/sh\n{script}\n")
    gauntlet.write("sum/data/secret/test_group.yaml", "require_pass: sample\n")
    for group in ("sample", "secret"):
        gauntlet.plain_problem([("1 2\n", "3\n")], f"sum/data/{group}")
    return "sum"


@pytest.mark.parametrize("script", [HALF, "echo 50 > $3score.txt; exit 42"])
@pytest.mark.parametrize("options", [(), ("--time-limit", 2)])
def test_a_packages_samples_have_no_score(gauntlet, script, options):
    problem = scored_package(gauntlet, script)
    result = gauntlet.judge(problem, gauntlet.write("sum.c", SUM_C), *options)
    assert (result["verdict"], result["score"]) == ("AC", 50)


@pytest.mark.unsanitized
def test_a_bundle_keeps_the_samples_of_a_package_without_a_score(gauntlet):
    scored_package(gauntlet, HALF)
    gauntlet.write("assignment.yaml", "format: gauntlet-assignment/1\nproblems: [./sum]\n")
    gauntlet.run("bundle", "assignment.yaml", "--ci", "github", "--out", "out")
    result = gauntlet.judge("out/.gauntlet/problems/sum", gauntlet.write("sum.c", SUM_C))
    assert (result["verdict"], result["score"]) == ("AC", 0)


@needs("python3")
@pytest.mark.parametrize("convention", ["testlib", "hustoj", "qduoj"])
def test_a_checker_that_crashes_with_exit_code_1_rejects_nobody(gauntlet, convention):
    gauntlet.write("problem/check.py", "print(math.pi)\n")
    gauntlet.write(
        "problem/gauntlet.yaml",
        f"format: gauntlet-problem/1\nchecker: {{program: check.py, convention: {convention}}}\n"
        "groups: [{name: a, points: 1, cases: [{name: a, input: 1.in, answer: 1.ans}]}]",
    )
    problem = gauntlet.plain_problem([("1 2\n", "3\n")])
    assert gauntlet.judge(problem, gauntlet.write("sum.c", SUM_C), expect=3)["verdict"] == "JE"
