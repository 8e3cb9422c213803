"""Problems that are exported and loaded again give the same results."""

import pytest
import yaml

from support import ROOT, SUM_C, needs

FORMATS = ["icpc", "icpc-legacy", "flat", "gauntlet"]
SETTINGS = """format: gauntlet-problem/1
statements: {en: statement.md}
limits: {time: 0.5}
reference: ../programs/sum.c  # a comment
validator: ../programs/valid.sh
groups:
  - {name: sample, points: 0, reveal: cases, cases: [{name: one, text: "1 2\\n"}]}
  - {name: small, points: 20, cases: [{name: z, text: "2 2\\n"}, {name: a, text: "3 2\\n"}]}
  - name: mixed
    points: 50
    scoring: sum
    cases: [{name: large, text: "20 2\\n"}, {name: small, text: "4 2\\n"}]
  - {name: large, points: 30, cases: [{name: one, text: "30 2\\n"}]}
solutions:
  - {program: ../programs/small.sh, verdict: WA, score: 45}
  - {program: ../programs/crash.sh, verdict: RTE, score: 0}
"""


@pytest.fixture
def problem(gauntlet):
    gauntlet.write("programs/sum.c", SUM_C)
    gauntlet.write("programs/valid.sh", "#!/bin/sh\nexit 42\n")
    gauntlet.write("programs/crash.sh", "#!/bin/sh\nexit 1\n")
    gauntlet.write("programs/small.sh", "#!/bin/sh\nread a b\necho $((a < 10 ? a + b : 0))\n")
    gauntlet.write("sum/statement.md", "# Sum\n\nAdd `a_1` & b.\n")
    return gauntlet.write("sum/gauntlet.yaml", SETTINGS).parent


def outcomes(gauntlet, problem, programs, *options, scored=True):
    results = gauntlet.report("judge", problem, *programs, *options)["results"]
    return [(result["verdict"], result["score"] if scored else None) for result in results]


@pytest.mark.parametrize("target", FORMATS)
def test_round_trip(gauntlet, problem, target):
    programs = ["programs/sum.c", "programs/small.sh", "programs/crash.sh"]
    before = outcomes(gauntlet, problem, programs, scored=target != "flat")
    gauntlet.run("export", problem, "--format", target, "--out", "out")
    problem.rename(gauntlet.folder / "gone")
    (gauntlet.folder / "programs").rename(gauntlet.folder / "moved")
    moved = [program.replace("programs", "moved") for program in programs]
    assert outcomes(gauntlet, "out", moved, scored=target != "flat") == before
    if target.startswith("icpc"):
        assert "3 submissions judged" in gauntlet.run("verify", "out").stdout


NEW_SCORED = "problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 1}\n"
SCORES_70 = "echo 70 > $3score.txt; exit 42\n"
PACKAGES = {
    "unbounded": {
        "problem.yaml": NEW_SCORED,
        "output_validator/run": SCORES_70,
        "data/secret/test_group.yaml": "max_score: unbounded",
    },
    "uneven-scores": {
        "problem.yaml": "type: scoring\nvalidation: custom score\n",
        "output_validators/v/run": "[ $(cat $1) = 1 ] && s=70 || s=10; echo $s > $3score.txt; exit 42",
        "data/testdata.yaml": "range: 0 100",
        "data/secret/a/2.in": "2",
        "data/secret/a/2.ans": "2",
    },
    "flags-of-one-folder": {
        "problem.yaml": "",
        "data/secret/a/testdata.yaml": "output_validator_flags: float_tolerance 0.5",
    },
}


@pytest.mark.parametrize("target", ["icpc", "icpc-legacy"])
@pytest.mark.parametrize("name", PACKAGES)
def test_round_trip_of_a_package(gauntlet, name, target):
    cases = {"a/1.in": "1", "a/1.ans": "1", "b/1.in": "1.1", "b/1.ans": "1"}
    files = {f"data/secret/{path}": text for path, text in cases.items()}
    for path, text in (files | {".timelimit": "1"} | PACKAGES[name]).items():
        gauntlet.write(f"package/{path}", text)
    programs = [gauntlet.write("echo.sh", "#!/bin/sh\ncat\n")]
    said = gauntlet.run("export", "package", "--format", target, "--out", "out").stdout
    before, after = (gauntlet.judge(path, *programs, expect=None) for path in ("package", "out"))
    if (name, target) == ("uneven-scores", "icpc"):
        assert after["verdict"] == "JE" and "a higher score is a judge error" in said
    else:
        assert (after["verdict"], after["score"]) == (before["verdict"], before["score"])
        assert name == "unbounded" or after["max_score"] == before["max_score"]


def test_a_package_becomes_an_editable_problem(gauntlet, problem):
    gauntlet.run("export", problem, "--format", "icpc", "--out", "sum.zip")
    gauntlet.run("export", "sum.zip", "--format", "gauntlet", "--out", "mine")
    assert outcomes(gauntlet, "mine", ["programs/small.sh"]) == [("WA", 45)]


def test_a_copy_keeps_its_comments_and_replaces_nothing(gauntlet, problem):
    gauntlet.run("export", problem, "--format", "gauntlet", "--out", "out")
    copied = (gauntlet.folder / "out/gauntlet.yaml").read_text()
    assert copied == SETTINGS.replace("../programs", "programs")
    done = gauntlet.run("export", problem, "--format", "flat", "--out", "out", expect=2)
    assert "is there already" in done.stderr


def test_what_is_lost_is_said(gauntlet, problem):
    gauntlet.write(
        "sum/gauntlet.yaml", SETTINGS.replace("points: 30", "points: 30, require_pass: small")
    )
    said = gauntlet.run("export", problem, "--format", "icpc-legacy", "--out", "out").stdout
    assert "no require_pass" in said
    statement = (gauntlet.folder / "out/problem_statement/problem.en.tex").read_text()
    assert statement == "\\problemname{Sum}\n\nAdd \\texttt{a\\_1} \\& b.\n"


@needs("python3")
@pytest.mark.parametrize("target", ["icpc", "icpc-legacy"])
@pytest.mark.parametrize(
    "compare, right, wrong",
    [
        ("unordered", "0.5\\n10", "10 0.5"),
        ("{absolute_tolerance: 2, exact_integers: true}", "10\\n1.5", "11\\n0.5"),
        ("{mode: tokens, relative_tolerance: 0.2}", "11 0.5", "13 0.5"),
        ("exact", "10\\n0.5", "10 \\n0.5"),
    ],
)
def test_comparisons_survive(gauntlet, target, compare, right, wrong):
    gauntlet.write("p/answer", "10\n0.5\n")
    gauntlet.write(
        "p/gauntlet.yaml",
        f"format: gauntlet-problem/1\ncompare: {compare}\n"
        "groups: [{name: g, points: 100, cases: [{name: c, text: x, answer: answer}]}]\n",
    )
    gauntlet.run("export", "p", "--format", target, "--out", "out")
    programs = [
        gauntlet.write(f"{index}.sh", f"#!/bin/sh\nprintf '{text}\\n'\n")
        for index, text in enumerate([right, wrong])
    ]
    assert outcomes(gauntlet, "out", programs) == [("AC", 100), ("WA", 0)]


@pytest.mark.full
@pytest.mark.unsanitized
@needs("javac", "python3")
@pytest.mark.parametrize("name", sorted(path.name for path in (ROOT / "cases").iterdir()))
def test_round_trip_of_a_bundled_problem(gauntlet, name):
    folder = ROOT / "cases" / name
    settings = yaml.safe_load((folder / "gauntlet.yaml").read_text())
    programs = [(folder / solution["program"]).resolve() for solution in settings["solutions"]]
    limits = settings["limits"]
    before = outcomes(gauntlet, name, programs)
    for target in FORMATS:
        said = gauntlet.run("export", name, "--format", target, "--out", target)
        if target != "flat":
            assert outcomes(gauntlet, target, programs) == before, target
            continue
        if "checker" in settings:
            assert "checker" in said.stdout + said.stderr
            continue
        options = ["--time-limit", limits["time"], "--memory-limit", limits["memory"]]
        after = outcomes(gauntlet, target, programs, *options)
        assert [verdict for verdict, _ in after] == [verdict for verdict, _ in before]
