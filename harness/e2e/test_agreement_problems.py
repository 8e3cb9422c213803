"""A problem, its copy from `export --format gauntlet` and its bundles give the same grades."""

import json
import shutil
import zipfile

import pytest
import yaml
from ci_support import gradescope_metadata
from seeded import seeds
from seeded_problems import KINDS, SUBMISSIONS, seeded_problem

from support import needs

pytestmark = needs("python3")

PROGRAMS = [f"programs/{name}" for name in SUBMISSIONS]
LIMITS = ("time_limit_seconds", "memory_limit_mib")


def write_problem(gauntlet, kind, seed):
    """Writes it to course/KIND, and the submissions. Returns it and its path below course/."""
    problem = seeded_problem(kind, seed)
    for name, content in problem.files.items():
        gauntlet.write(f"course/{kind}/{name}", content)
    for name, source in SUBMISSIONS.items():
        gauntlet.write(f"programs/{name}", source)
    return problem, f"{kind}/{problem.entry}".rstrip("/")


def write_assignment(gauntlet, paths):
    """PROBLEM's name → its path below course/."""
    problems = [{"problem": f"./{path}", "name": name} for name, path in paths.items()]
    settings = {"format": "gauntlet-assignment/1", "problems": problems}
    return gauntlet.write("course/assignment.yaml", yaml.safe_dump(settings))


def judge_all(gauntlet, problem, *options):
    """Submission → its result."""
    report = gauntlet.report("judge", problem, *PROGRAMS, *options, expect=(0, 1, 3))
    return dict(zip(SUBMISSIONS, report["results"], strict=True))


def judge_original(gauntlet, path):
    """As judge_all, and checks that the problem tells right from wrong, or agreeing is too easy."""
    results = judge_all(gauntlet, f"course/{path}")
    verdicts = [results[name]["verdict"] for name in ("right.c", "partly.c", "wrong.c")]
    assert verdicts[0] == "AC" and verdicts[1] in ("AC", "WA") and verdicts[2] == "WA"
    assert results["right.py"]["verdict"] in ("AC", "CE")
    return results


def verdicts_of(result):
    """The verdict and the limits of a result, and the verdict of each case."""
    found = {key: result.get(key) for key in ("verdict", *LIMITS)}
    for group in result["groups"]:
        for case in group.get("cases", []):
            found[f"case {group['name']}/{case['name']}"] = case["verdict"]
    return found


def grade_of(result):
    """As verdicts_of, with every score, and what each group reveals."""
    found = verdicts_of(result) | {key: result[key] for key in ("score", "max_score")}
    for group in result["groups"]:
        keys = ("verdict", "score", "max_score", "reveal")
        found[f"group {group['name']}"] = tuple(group[key] for key in keys)
    return found


def differences(original, copy, view):
    """One line for each thing that `view` shows differently in two results of a submission."""
    lines = []
    for name in original:
        before, after = view(original[name]), view(copy[name])
        lines += [
            f"{name}: {key} is {before.get(key)} in the original and {after.get(key)} in the copy"
            for key in before | after
            if before.get(key) != after.get(key)
        ]
    return lines


def fail_on(lines, problem):
    if lines:
        pytest.fail("\n".join([*lines, f"The problem: {problem.choose.chosen}"]), pytrace=False)


def assert_compile_limits(problem, folder):
    for file in folder.rglob("gauntlet.yaml"):
        limits = yaml.safe_load(file.read_bytes())["limits"] if problem.compile_limits else {}
        assert {key: limits.get(key) for key in problem.compile_limits} == problem.compile_limits


def remove_course(gauntlet):
    """A copy must not need the original."""
    shutil.rmtree(gauntlet.folder / "course")


@pytest.mark.parametrize("kind, seed", [one for kind in KINDS for one in seeds(kind, 1, 12)])
def test_an_export_gives_the_same_grades(gauntlet, kind, seed):
    problem, path = write_problem(gauntlet, kind, seed)
    original = judge_original(gauntlet, path)
    gauntlet.run("export", f"course/{path}", "--format", "gauntlet", "--out", "copy")
    remove_course(gauntlet)
    fail_on(differences(original, judge_all(gauntlet, "copy"), grade_of), problem)
    assert_compile_limits(problem, gauntlet.folder / "copy")


def run_ci_in(gauntlet, repository, name, source):
    """The result that a student gets who commits this one file."""
    file = gauntlet.write(f"{repository}/{name}", source)
    gauntlet.run("ci", "--no-explain", cwd=file.parent, expect=(0, 1, 3))
    file.unlink()
    report = yaml.safe_load((file.parent / "gauntlet-results/report.yaml").read_bytes())
    return report["results"][0]


def open_first_group(gauntlet, path):
    """Makes a copy whose first group is public, as a teacher must for these judges' problems."""
    gauntlet.run("export", f"course/{path}", "--format", "gauntlet", "--out", "course/opened")
    settings = yaml.safe_load((gauntlet.folder / "course/opened/gauntlet.yaml").read_bytes())
    settings["groups"][0]["reveal"] = "cases"
    gauntlet.write("course/opened/gauntlet.yaml", yaml.safe_dump(settings, sort_keys=False))
    return "opened"


def public_groups(gauntlet, path):
    """The assignment has no seed, so a case is public only if its group reveals it."""
    groups = gauntlet.judge(f"course/{path}", "programs/right.c")["groups"]
    return [group["name"] for group in groups if group["reveal"] == "cases"]


# Writing a bundle takes seconds, so the quick suite has only some of the kinds.
QUICK_BUNDLES = ["native", "icpc_legacy", "icpc_2025", "icpc_2025_scores"]


@pytest.mark.parametrize(
    "kind, seed", [one for kind in KINDS for one in seeds(kind, QUICK_BUNDLES.count(kind), 6)]
)
@pytest.mark.unsanitized
@pytest.mark.long
def test_a_public_bundle_gives_the_same_verdicts_on_its_cases(gauntlet, kind, seed):
    problem, path = write_problem(gauntlet, kind, seed)
    if not public_groups(gauntlet, path):
        path = open_first_group(gauntlet, path)
    options = [f"--group={name}" for name in public_groups(gauntlet, path)]
    original = judge_all(gauntlet, f"course/{path}", *options)
    assert original["right.c"]["verdict"] == "AC"
    assignment = write_assignment(gauntlet, {"sum": path})
    gauntlet.run("bundle", assignment, "--ci", "gitlab", "--out", "mine")
    remove_course(gauntlet)
    copy = {
        name: run_ci_in(gauntlet, "mine", "sum." + name.split(".")[1], source)
        for name, source in SUBMISSIONS.items()
    }
    fail_on(differences(original, copy, verdicts_of), problem)
    assert_compile_limits(problem, gauntlet.folder / "mine")


def run_gradescope(gauntlet, extension, source):
    """The results.json and the report's results, for one source submitted to every problem."""
    root = gauntlet.folder / "autograder"
    shutil.rmtree(root / "submission", ignore_errors=True)
    for kind in KINDS:
        gauntlet.write(f"autograder/submission/{kind}.{extension}", source)
    (assignment,) = (root / "source").rglob("assignment.yaml")
    gauntlet.run("ci", "--no-explain", "--assignment", assignment, cwd=root)
    report = yaml.safe_load((root / "results/report.yaml").read_bytes())
    return json.loads((root / "results/results.json").read_bytes()), report["results"]


@pytest.mark.parametrize("_service, seed", seeds("gradescope", 1, 4))
@pytest.mark.unsanitized
@pytest.mark.long
def test_a_gradescope_bundle_gives_the_same_grades(gauntlet, _service, seed):
    """One assignment holds a problem of each kind, because a bundle takes long to write."""
    paths = {kind: write_problem(gauntlet, kind, seed)[1] for kind in KINDS}
    originals = {kind: judge_original(gauntlet, path) for kind, path in paths.items()}
    assignment = write_assignment(gauntlet, paths)
    gauntlet.run("bundle", assignment, "--ci", "gradescope", "--out", "autograder.zip")
    remove_course(gauntlet)
    with zipfile.ZipFile(gauntlet.folder / "autograder.zip") as bundle:
        bundle.extractall(gauntlet.folder / "autograder/source")
    gauntlet.write("autograder/submission_metadata.json", gradescope_metadata())

    for name in ("right.c", "right.py", "partly.c", "wrong.c", "slow.c", "long.c"):
        wanted = {kind: results[name] for kind, results in originals.items()}
        sent, results = run_gradescope(gauntlet, name.split(".")[1], SUBMISSIONS[name])
        assert sent["score"] == pytest.approx(sum(one["score"] for one in wanted.values())), name
        scores = {
            test["name"]: (test.get("score"), test.get("max_score")) for test in sent["tests"]
        }
        for (kind, original), copy in zip(wanted.items(), results, strict=True):
            assert [copy.get(key) for key in LIMITS] == [original.get(key) for key in LIMITS], kind
            for group in original["groups"]:
                title = f"{kind}: {group['name']}"
                assert scores[title] == (group["score"], group["max_score"]), (name, title)
            # The report is the student's view, which leaves out a group that reveals nothing.
            if len(copy["groups"]) == len(original["groups"]):
                keys = ("verdict", "score", "max_score")
                assert [copy[key] for key in keys] == [original[key] for key in keys], (name, kind)


RIGHT_PYTHON = "print(sum(map(int, input().split())))\n"


def write_package(gauntlet, settings):
    gauntlet.write("course/sum/problem.yaml", "problem_format_version: 2025-09\n" + settings)
    gauntlet.plain_problem([("1 2\n", "3\n")], "course/sum/data/sample")
    gauntlet.plain_problem([("4 4\n", "8\n")], "course/sum/data/secret")
    return "course/sum"


def verdicts_in_package_and_bundle(gauntlet, settings, source):
    direct = gauntlet.judge(write_package(gauntlet, settings), gauntlet.write("sum.py", source))
    assignment = write_assignment(gauntlet, {"sum": "sum"})
    gauntlet.run("bundle", assignment, "--ci", "gitlab", "--out", "mine")
    return direct["verdict"], run_ci_in(gauntlet, "mine", "sum.py", source)["verdict"]


@pytest.mark.unsanitized
def test_a_bundle_gives_python_no_more_time_than_its_package(gauntlet):
    slow = "import time\nwhile time.process_time() < 0.6:\n    pass\n" + RIGHT_PYTHON
    settings = "limits: {time_limit: 0.2}\n"
    assert verdicts_in_package_and_bundle(gauntlet, settings, slow) == ("TLE", "TLE")


@pytest.mark.unsanitized
def test_a_bundle_works_where_its_package_allows_an_unknown_language(gauntlet):
    settings = "limits: {time_limit: 1}\nlanguages: [python3, csharp]\n"
    assert verdicts_in_package_and_bundle(gauntlet, settings, RIGHT_PYTHON) == ("AC", "AC")


def test_an_export_keeps_the_limits_of_source_size_and_compile_time(gauntlet):
    package = write_package(gauntlet, "limits: {time_limit: 1, code: 1, compilation_time: 5}\n")
    gauntlet.run("export", package, "--format", "gauntlet", "--out", "copy")
    long = gauntlet.write("long.py", "# padding\n" * 200 + RIGHT_PYTHON)
    assert [gauntlet.judge(path, long)["verdict"] for path in (package, "copy")] == ["CE", "CE"]
    copied = yaml.safe_load((gauntlet.folder / "copy/gauntlet.yaml").read_bytes())
    assert copied["limits"]["compile_time"] == 5
