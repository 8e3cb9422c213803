"""`judge`, `generate` and `list`, as a teacher uses them."""

import os
import pty
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
import yaml

from support import ROOT, SUM_C, cases_of

GENERATOR_C = """#include <stdio.h>
#include <stdlib.h>
int main(int argc, char** argv) { printf("%ld 1\\n", atol(argv[argc - 1] + 5) % 1000000); }"""
GENERATED = """format: gauntlet-problem/1
reference: sum.c
generators: {pair: pair.c}
groups:
  - name: fixed
    points: 40
    cases: [{name: same, generate: pair, fixed: true}, {name: typed, text: "2 3"}]
  - name: random
    points: 60
    cases: [{name: pair, generate: pair, count: 6}]
"""


def generated_problem(gauntlet, settings=GENERATED):
    gauntlet.write("made/sum.c", SUM_C)
    gauntlet.write("made/pair.c", GENERATOR_C)
    return gauntlet.write("made/gauntlet.yaml", settings).parent


def tree(folder):
    return {str(p.relative_to(folder)): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def verdicts(result):
    return [case["verdict"] for case in cases_of(result)]


def test_each_kind_of_submission_in_the_order_given(gauntlet):
    gauntlet.write("a/sum.c", SUM_C)
    gauntlet.write("b/sum.c", SUM_C.replace("a+b", "a+b+a/2"))
    gauntlet.write("c/sum.c", "int main(void) { return nothing; }")
    gauntlet.write("sum.sh", "#!/usr/bin/env bash\nread -r a b\necho $((a + b))\n")
    gauntlet.write("-sum", "#!/usr/bin/env python3\nprint(sum(map(int, input().split())))")
    subprocess.run(["gcc", "-o", "built", "a/sum.c"], cwd=gauntlet.folder, check=True)
    names = ["a/sum.c", "b/sum.c", "c/sum.c", "sum.sh", "./-sum", "built"]
    report = gauntlet.report("judge", gauntlet.sum_problem(), *names, expect=1)
    assert report["format"] == "gauntlet/1"
    assert [
        (r["submission"], r["language"], r["verdict"], r["score"]) for r in report["results"]
    ] == [
        ("a/sum.c", "c", "AC", 100),
        ("b/sum.c", "c", "WA", 50),
        ("c/sum.c", "c", "CE", 0),
        ("sum.sh", "script", "AC", 100),
        ("./-sum", "python", "AC", 100),
        ("built", "executable", "AC", 100),
    ]
    assert cases_of(report["results"][1])[1]["message"] == "line 1: expected 12, got 13"
    assert "sum.c:1:25: error" in report["results"][2]["compiler_output"]


def test_a_group_stops_at_its_first_failure_whatever_the_jobs(gauntlet):
    problem = generated_problem(gauntlet)
    gauntlet.write("zero.c", SUM_C.replace("a+b", "b==1?0L:a+b"))
    for jobs in (1, 4):
        result = gauntlet.judge(problem, "zero.c", "--jobs", jobs, "--rerun")
        assert verdicts(result) == ["WA", "SKIPPED", "WA"] + ["SKIPPED"] * 5
    assert verdicts(gauntlet.judge(problem, "zero.c", "--all-cases")) == ["WA", "AC"] + ["WA"] * 6


def test_choosing_cases_and_keeping_outputs(gauntlet):
    problem = generated_problem(gauntlet)
    result = gauntlet.judge(problem, "--group", "fixed", "made/sum.c")
    assert (result["score"], result["max_score"], len(cases_of(result))) == (40, 40, 2)
    gauntlet.run("judge", problem, "made/sum.c", "--case", "fixed/typed", "--keep-output", "kept")
    assert tree(gauntlet.folder / "kept") == {"fixed/typed.out": b"5\n"}
    refused = gauntlet.run("judge", problem, "made/sum.c", "--group", "randon", expect=2)
    assert "Did you mean 'random'?" in refused.stderr


def test_stored_results_last_until_something_changes(gauntlet):
    problem = gauntlet.sum_problem()
    gauntlet.write("sum.c", SUM_C)

    def times(*arguments):
        cases = cases_of(gauntlet.judge(problem, "sum.c", *arguments))
        return [(case["cpu_ms"], case["wall_ms"], case["memory_kib"]) for case in cases]

    gauntlet.cache = gauntlet.folder / "cache"
    first = times()
    assert times() == first
    gauntlet.write("sum/2.ans", "13\n")
    assert verdicts(gauntlet.judge(problem, "sum.c")) == ["AC", "WA"]
    assert times()[0] == first[0]
    assert verdicts(gauntlet.judge(problem, "sum.c", "--memory-limit", 0.1)) == ["MLE", "MLE"]
    before = times()
    assert times("--rerun") != before


def test_seeds_change_only_random_cases_and_jobs_change_nothing(gauntlet):
    problem = generated_problem(gauntlet)

    def cases(name, *arguments):
        fresh = replace(gauntlet, cache=gauntlet.folder / f"cache-{name}")
        fresh.run("generate", problem, "--out", name, *arguments)
        return tree(gauntlet.folder / name)

    plain, seeded = cases("plain", "--jobs", 1), cases("seeded", "--seed", "7", "--jobs", 1)
    assert cases("parallel", "--seed", "7", "--jobs", 4) == seeded
    assert {name.split("/")[0] for name in plain if plain[name] != seeded[name]} == {"random"}
    assert gauntlet.judge("seeded", "made/sum.c")["score"] == 100
    assert gauntlet.judge(problem, "made/sum.c", "--seed", "7")["seed"] == "7"
    assert len(set(cases("many", "--group", "random", "--count", 9).values())) == 18


def test_cached_cases_follow_their_programs_and_need_no_compiler(gauntlet):
    problem = generated_problem(gauntlet)
    gauntlet.run("generate", problem, "--out", "first")
    gauntlet.run("generate", problem, "--out", "again", env={"PATH": "/nowhere"})
    assert tree(gauntlet.folder / "again") == tree(gauntlet.folder / "first")
    gauntlet.write("made/sum.c", '#include "operation.h"\n' + SUM_C.replace("a+b", "OPERATION"))
    for operation, answer in (("a*b", "6\n"), ("a-b", "-1\n")):
        gauntlet.write("made/operation.h", f"#define OPERATION {operation}\n")
        gauntlet.run("generate", problem, "--out", "changed")
        assert (gauntlet.folder / "changed/fixed/typed.ans").read_text() == answer


def test_concurrent_commands_share_a_cold_cache_within_its_bound(gauntlet):
    problem = generated_problem(gauntlet)
    gauntlet.cache = gauntlet.folder / "cache"
    small = {"GAUNTLET_CACHE_MIB": 1}
    with ThreadPoolExecutor(4) as pool:
        results = pool.map(lambda _: gauntlet.judge(problem, "made/sum.c", env=small), range(4))
    assert [result["score"] for result in results] == [100] * 4
    gauntlet.judge(problem, "made/sum.c", "--rerun", env=small)
    assert sum(map(len, tree(gauntlet.cache).values())) < 1 << 20


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (("reference:", "refrence:"), "gauntlet.yaml:2:1: unknown key 'refrence'\n  Did you mean"),
        (("points: 60", "points: 60\n    points: 1"), "gauntlet.yaml:10:5: duplicate key"),
        (("points: 40", "points: many"), "gauntlet.yaml:6:5: 'points' must be a number"),
        (("pair.c", "absent.c"), "gauntlet.yaml:3:"),
        (("groups:", "languages: [c++]\ngroups:"), "there is no language 'c++'"),
    ],
)
def test_a_broken_problem_is_never_a_students_failure(gauntlet, change, said):
    problem = generated_problem(gauntlet, GENERATED.replace(*change))
    refused = gauntlet.run("judge", problem, "made/sum.c", "--report", "r.yaml", expect=2)
    assert said in refused.stderr
    assert not (gauntlet.folder / "r.yaml").exists()


def test_unusable_folders_and_options(gauntlet):
    gauntlet.write("sum.c", SUM_C)
    gauntlet.write("lonely/1.in", "1 2\n")
    (gauntlet.folder / "empty").mkdir()
    problem = gauntlet.sum_problem()
    for arguments, said in [
        (["judge", "lonely", "sum.c"], "1.in"),
        (["judge", "empty", "sum.c"], "empty"),
        (["judge", problem, "absent.c"], "absent.c: there is no such submission"),
        (["judge", problem, "sum.c", "--time-limit", "1s"], "not a number above 0"),
        (["judge", problem, "sum.c", "--compare", "token"], "Did you mean 'tokens'?"),
        (["judge", problem], "SUBMISSION is required"),
        (["jugde"], "Did you mean 'judge'?"),
        (["generate", problem], "--out DIR"),
    ]:
        assert said in gauntlet.run(*arguments, expect=2).stderr


def test_a_missing_or_broken_compiler_is_a_judge_error(gauntlet):
    gauntlet.write("sum.c", SUM_C)
    gauntlet.write("tools/bin/gcc", "#!/bin/sh\necho 'cannot find cc1' >&2\nexit 1\n", mode=0o755)
    for path, said in (("/nowhere", "apt install gcc"), (gauntlet.folder / "tools/bin", "cc1")):
        result = gauntlet.judge(gauntlet.sum_problem(), "sum.c", env={"PATH": path}, expect=3)
        assert (result["verdict"], result["score"]) == ("JE", None)
        assert said in result["message"]


def test_a_crashing_generator_is_named_with_its_command(gauntlet):
    problem = generated_problem(gauntlet)
    gauntlet.write(
        "made/pair.c", '#include <stdio.h>\nint main(){fputs("no room",stderr);return 4;}'
    )
    said = gauntlet.run("generate", problem, "--out", "out", expect=2).stderr
    assert re.search(
        r"fixed/same: the generator exited with code 4\n +command: pair.c seed=\d+", said
    )
    assert "no room" in said


CHECKERS = {
    "icpc": "#!/bin/sh\nread -r a b; read -r n <$1\n"
    '[ "$a" = crash ] && exit 1\n[ $((a + b)) = "$n" ] && exit 42\n'
    'echo "not $n" >$3/teammessage.txt; exit 43\n',
    "testlib": "#!/bin/sh\nread -r a b <$2; read -r n <$1\n"
    '[ "$a" = crash ] && exit 3\n[ $((a + b)) = "$n" ] && exit 0\necho "not $n" >&2; exit 1\n',
}


@pytest.mark.parametrize("convention", CHECKERS)
def test_a_checker_accepts_any_right_answer_with_either_line_end(gauntlet, convention):
    gauntlet.write("pair/check.sh", CHECKERS[convention])
    settings = {
        "format": "gauntlet-problem/1",
        "checker": {"program": "check.sh", "convention": convention},
        "groups": [
            {"name": "all", "points": 1, "cases": [{"name": "a", "text": "5", "answer": "a"}]}
        ],
    }
    gauntlet.write("pair/a", "1 4\n")
    gauntlet.write("pair/gauntlet.yaml", yaml.safe_dump(settings))
    outputs = ["2 3\\r\\n", "2 2\\n", "crash\\n"]
    programs = [
        gauntlet.write(f"{i}.sh", f"#!/bin/sh\nprintf '{o}'") for i, o in enumerate(outputs)
    ]
    results = gauntlet.report("judge", "pair", *programs, expect=3)["results"]
    assert [(r["verdict"], r["score"]) for r in results] == [("AC", 1), ("WA", 0), ("JE", None)]
    assert cases_of(results[1])[0]["message"] == "not 5"


def test_a_user_adds_a_language(gauntlet):
    table = """format: gauntlet-languages/1
languages:
  awk: {extensions: [awk], tool: awk, run: "{tool} -f {program}/{main}", time_factor: 4}
"""
    gauntlet.write(".config/gauntlet/languages.yaml", table)
    result = gauntlet.judge(gauntlet.sum_problem(), gauntlet.write("sum.awk", "{ print $1 + $2 }"))
    assert (result["language"], result["score"]) == ("awk", 100)


def test_colour_only_on_a_terminal_that_wants_it(gauntlet):
    arguments = [gauntlet.binary, "judge", gauntlet.sum_problem(), gauntlet.write("sum.c", SUM_C)]

    def on_terminal(**extra):
        ours, theirs = pty.openpty()
        subprocess.run(
            arguments, stdout=theirs, env=gauntlet.environment(TERM="xterm", **extra), check=True
        )
        shown = os.read(ours, 65536)
        os.close(ours)
        os.close(theirs)
        return shown

    assert b"\x1b[" in on_terminal()
    assert b"\x1b" not in on_terminal(NO_COLOR=1)
    assert "\x1b" not in gauntlet.run(*arguments[1:]).stdout


def test_every_command_has_examples_and_every_option_is_documented(gauntlet):
    manual = (ROOT / "docs" / "reference" / "commands.md").read_text()
    listed = gauntlet.run("--help").stdout.split("Subcommands:")[1].split("Examples:")[0]
    commands = [[name] for name in re.findall(r"^  (\w+)", listed, re.M) if name != "new"]
    assert ["judge"] in commands
    for command in [*commands, ["new", "problem"], ["new", "example"], ["new", "course"]]:
        shown = gauntlet.run(*command, "--help").stdout
        assert f"gauntlet {command[0]}" in shown.split("Examples:")[1]
        options = set(re.findall(r"^  (--[\w-]+)", shown, re.M))
        assert {option for option in options if f"`{option}" not in manual} == set(), command


@pytest.mark.unsanitized
def test_installed_to_a_prefix_it_needs_no_checkout(gauntlet):
    prefix = gauntlet.folder / "prefix"
    subprocess.run(["cmake", "--install", gauntlet.binary.parent, "--prefix", prefix], check=True)
    moved = prefix.rename(gauntlet.folder / "moved")
    installed = replace(gauntlet, binary=moved / "bin" / "gauntlet")
    shutil.copy(ROOT / "reference/rooks/right/backtracking.cpp", gauntlet.folder)
    assert str(moved / "share/gauntlet/cases") in installed.run("list").stdout
    assert installed.judge("rooks", "backtracking.cpp")["score"] == 100
    installed.run("new", "example", "rooks-function")
    assert (gauntlet.folder / "rooks-function/rooks_test.cpp").exists()


def test_a_checkers_crash_is_shown_line_by_line(gauntlet):
    problem = gauntlet.sum_problem(1)
    groups = "[{name: all, points: 1, cases: [{name: a, input: 1.in, answer: 1.ans}]}]"
    gauntlet.write(
        "sum/gauntlet.yaml", f"format: gauntlet-problem/1\nchecker: k.sh\ngroups: {groups}"
    )
    gauntlet.write("sum/k.sh", "#!/bin/sh\necho first >&2; echo second >&2; exit 9")
    said = gauntlet.run("judge", problem, gauntlet.write("a.c", SUM_C), expect=3).stdout
    assert "second" in [line.strip() for line in said.splitlines()]
