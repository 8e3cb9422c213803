"""`gauntlet ci` under each service's variables and folders."""

import json
import os
import signal
import subprocess
import time
import xml.etree.ElementTree as ET

import pytest
import yaml
from ci_support import (
    BROKEN_C,
    CLASSROOM50,
    SECRETS,
    SUM_PROBLEM,
    WRONG_C,
    gradescope_metadata,
    obeyed_commands,
    write_course,
)
from markdown_it import MarkdownIt

from support import SUM_C

# Fails every case, with its input and much else in all that it prints.
NOISY_C = r"""#include <stdio.h>
int main(void) {
  long a; scanf("%ld", &a);
  const char* noise = "::error::forged\n ##[error]forged\n```\n</pre><img src=x> [a](b) @staff\n";
  printf("%ld %s", a, noise); fprintf(stderr, "%ld\n%s", a, noise);
}"""
LATE_POLICY = (
    "time_zone: America/Los_Angeles\ndeadline: 2026-03-04 23:59\nlate: {percent_per_day: 10}\n"
)
TWO_DAYS_LATE = "2026-03-06T09:00:00.000000-08:00"


def run_ci(gauntlet, source, env, expect, *options):
    """Judges repo/sum.c on the teacher's own assignment, hidden groups and all."""
    assignment = write_course(gauntlet)
    if source is not None:
        gauntlet.write("repo/sum.c", source)
    repo = gauntlet.write("repo/README.md", "").parent
    return gauntlet.run(
        "ci", "--assignment", assignment, *options, env=env, cwd=repo, expect=expect
    )


def github(gauntlet):
    return {"GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": gauntlet.folder / "summary.md"}


def junit_tests(gauntlet):
    tree = ET.parse(gauntlet.folder / "repo/gauntlet-results/junit.xml")
    return {
        (test.get("classname"), test.get("name")): [child.tag for child in test]
        for test in tree.iter("testcase")
    }


def prepare_gradescope(gauntlet, source, settings="", problem="./sum", **metadata):
    write_course(gauntlet, settings, problem)
    (gauntlet.folder / "course").rename(gauntlet.folder / "source")
    gauntlet.write("submission/sum.c", source)
    gauntlet.write("submission_metadata.json", gradescope_metadata(**metadata))
    return gauntlet.folder / "results/results.json"


def test_finds_the_repository_from_a_subfolder_and_passes_over_the_teachers_solution(gauntlet):
    write_course(gauntlet)
    inner = gauntlet.write("course/src/notes.txt", "").parent
    assert "MISSING" in gauntlet.run("ci", cwd=inner, expect=1).stdout
    gauntlet.write("course/src/Sum.c", SUM_C)
    gauntlet.run("ci", cwd=inner)
    (result,) = yaml.safe_load((inner / "gauntlet-results/report.yaml").read_text())["results"]
    assert (result["submission"], result["score"], result["max_score"]) == ("src/Sum.c", 60, 60)


def test_without_an_assignment_it_says_how_to_get_one(gauntlet):
    (gauntlet.folder / ".git").mkdir()
    assert "--assignment" in gauntlet.run("ci", expect=2).stderr


@pytest.mark.parametrize("service", ["github", "gitlab", "classroom50"])
def test_no_output_shows_what_a_group_hides(gauntlet, service):
    env = {"github": github(gauntlet), "gitlab": {"GITLAB_CI": "true"}, "classroom50": CLASSROOM50}
    done = run_ci(gauntlet, NOISY_C, env[service], (0, 1), "--no-explain")
    files = [*(gauntlet.folder / "repo").rglob("*.*"), *gauntlet.folder.glob("summary.md")]
    everything = done.stdout + done.stderr + "".join(file.read_text() for file in files)
    assert "expected" in everything
    assert not SECRETS.search(everything)


def test_a_failure_in_a_withheld_group_does_not_show_in_the_exit_code(gauntlet):
    run_ci(gauntlet, SUM_C.replace("a+b", "a==7000003?0:a+b"), {}, 0)


def test_student_output_is_neither_a_workflow_command_nor_markup(gauntlet):
    done = run_ci(gauntlet, NOISY_C, github(gauntlet), 1)
    assert "::error::forged" in done.stdout and not done.stderr
    (command,) = obeyed_commands(done.stdout)
    assert command.startswith("::error title=sum%3A wrong answer::")
    html = MarkdownIt().enable("table").render((gauntlet.folder / "summary.md").read_text())
    page = ET.fromstring(f"<div>{html}</div>")
    assert len(page.findall(".//tbody/tr")) == 3
    assert "<img src=x>" in page.find("pre/code").text
    assert page.find(".//img") is None and page.find(".//a") is None


@pytest.mark.parametrize(
    ("name", "source"), [("src/sum.c", BROKEN_C), ("sum.py", "a = 1\nprint(a +)\n")]
)
def test_a_compile_error_is_annotated_on_its_line(gauntlet, name, source):
    gauntlet.write(f"repo/{name}", source)
    (command,) = obeyed_commands(run_ci(gauntlet, None, github(gauntlet), 1).stdout)
    assert command.startswith(f"::error file={name},line=2,")


def test_a_submission_cannot_read_the_jobs_tokens(gauntlet):
    config = gauntlet.write("repo/.git/config", "token-on-disk")
    source = r"""#include <stdio.h>
    #include <unistd.h>
    extern char** environ;
    void show(const char* path) {
      FILE* file = fopen(path, "r");
      for (int c; file && (c = getc(file)) != EOF;) fputc(c ? c : ' ', stderr);
    }
    int main(void) {
      char parent[64];
      sprintf(parent, "/proc/%d/environ", getppid());
      fputs("looked ", stderr); show("CONFIG"); show(parent);
      for (char** variable = environ; *variable; ++variable) fputs(*variable, stderr);
    }""".replace("CONFIG", str(config))
    run_ci(gauntlet, source, github(gauntlet) | {"GITHUB_TOKEN": "token-in-variable"}, 1)
    report = (gauntlet.folder / "repo/gauntlet-results/report.yaml").read_text()
    assert "looked" in report and "token-" not in report


def test_links_in_the_repository_do_not_redirect_the_outputs(gauntlet):
    precious = gauntlet.write("elsewhere/report.yaml", "precious")
    repo = gauntlet.write("repo/README.md", "").parent
    (repo / "gauntlet-results").symlink_to(precious.parent)
    (repo / "result.json").symlink_to(precious)
    run_ci(gauntlet, SUM_C, CLASSROOM50, 0)
    assert precious.read_text() == "precious"


def test_junit_names_stay_the_same_whatever_happens(gauntlet):
    run_ci(gauntlet, None, {"JENKINS_URL": "https://example.com"}, 1)
    missing = junit_tests(gauntlet)
    run_ci(gauntlet, BROKEN_C, {"GITLAB_CI": "true"}, 1)
    broken = junit_tests(gauntlet)
    run_ci(gauntlet, SUM_C, {"GITLAB_CI": "true"}, 0)
    passed = junit_tests(gauntlet)
    assert list(missing) == list(broken) == list(passed) and len(passed) == 5
    assert broken["sum", "compiles"] == ["failure"]
    assert not any("failure" in children for children in passed.values())


def test_classroom50_exits_with_0_for_a_wrong_answer(gauntlet):
    run_ci(gauntlet, SUM_C.replace("a+b", "a>7000001?0:a+b"), CLASSROOM50, 0)
    result = json.loads((gauntlet.folder / "repo/result.json").read_text())
    assert set(result) == {
        *("schema", "classroom", "assignment", "assignment_type", "owner", "submission"),
        *("commit", "release", "review", "datetime", "score", "max-score", "tests"),
    }
    time.strptime(result["datetime"], "%Y-%m-%dT%H:%M:%SZ")
    assert (result["score"], result["max-score"]) == (30, 60)
    assert [test["passed"] for test in result["tests"]] == [True, True, False]
    assert all(type(test["score"]) is int for test in result["tests"])


def test_classroom50_takes_neither_assignment_nor_result_from_the_student(gauntlet):
    repo = write_course(gauntlet).parent
    planted = gauntlet.write("course/result.json", '{"score": 100}')
    assert "teacher's bundle" in gauntlet.run("ci", env=CLASSROOM50, cwd=repo, expect=2).stdout
    assert not planted.exists()
    planted = gauntlet.write("course/result.json", '{"score": 100}')
    gauntlet.run("ci", "--assignment", "absent.yaml", env=CLASSROOM50, cwd=repo, expect=2)
    assert not planted.exists()


def test_gradescope_gets_weighted_scores_and_visibility(gauntlet):
    source = SUM_C.replace("a+b", "a==7000003?a:a+b")
    file = prepare_gradescope(gauntlet, source, problem="{problem: ./sum, weight: 0.5}")
    gauntlet.run("ci")
    results = json.loads(file.read_text())
    assert results["score"] == 30
    assert [
        (t.get("score"), t.get("max_score"), t.get("visibility")) for t in results["tests"]
    ] == [
        (None, None, None),
        (5, 5, "visible"),
        (10, 10, "visible"),
        (15, 15, "visible"),
        (0, 20, "after_published"),
    ]
    assert not SECRETS.search(file.read_text())


def test_gradescope_shows_a_hidden_case_by_its_number(gauntlet):
    file = prepare_gradescope(gauntlet, SUM_C.replace("a+b", "a==7000001?a:a+b"))
    gauntlet.run("ci")
    assert "random/hidden case 2: wrong answer" in file.read_text()
    assert "kept" not in file.read_text()


@pytest.mark.parametrize(
    ("settings", "metadata", "score"),
    [
        (LATE_POLICY, {"created": "2026-03-04T23:59:30.000000-08:00"}, 100),
        (LATE_POLICY, {"created": TWO_DAYS_LATE}, 80),
        (LATE_POLICY, {"created": TWO_DAYS_LATE, "own_due": "2026-03-05T23:59:00-08:00"}, 90),
        (LATE_POLICY + 'extensions: {"0042": 2026-03-09}', {"created": TWO_DAYS_LATE}, 100),
        (
            LATE_POLICY + "extensions: {made up: 2026-03-09, Pat: 2026-03-05}",
            {"created": TWO_DAYS_LATE, "partner": "Pat"},
            100,
        ),
        ("late: {percent_per_day: 10}", {"created": TWO_DAYS_LATE}, 80),
        ("", {"created": TWO_DAYS_LATE}, 100),
        (
            LATE_POLICY + 'adjustments: [{student: "0042", points: -5, reason: No name.}]',
            {"created": TWO_DAYS_LATE},
            75,
        ),
    ],
)
def test_gradescope_lateness_comes_from_the_metadata(gauntlet, settings, metadata, score):
    file = prepare_gradescope(gauntlet, SUM_C, settings, **metadata)
    gauntlet.run("ci")
    results = json.loads(file.read_text())
    assert results["score"] == score
    assert score == 100 or "late" in results["output"]


@pytest.mark.parametrize(("students", "score"), [(["Pat"], 100), (["Pat", "Made Up"], 5)])
def test_an_override_counts_for_a_group_only_if_every_member_has_it(gauntlet, students, score):
    overrides = [{"student": name, "score": 5, "reason": "private"} for name in students]
    file = prepare_gradescope(gauntlet, SUM_C, f"overrides: {json.dumps(overrides)}", partner="Pat")
    gauntlet.run("ci")
    results = json.loads(file.read_text())
    assert (results["score"], "private" in results["output"]) == (score, score == 5)


@pytest.mark.parametrize(
    ("key", "change", "score"),
    [("adjustments", {"points": -5}, 95), ("overrides", {"score": 5}, 5)],
)
@pytest.mark.parametrize("reasons", [("was ill", "was ill"), ("was ill", "copied")])
def test_a_group_reads_only_a_reason_that_every_member_has(gauntlet, key, change, score, reasons):
    rows = [
        {"student": name, "reason": reason, **change}
        for name, reason in zip(["Pat", "Made Up"], reasons, strict=True)
    ]
    file = prepare_gradescope(gauntlet, SUM_C, f"{key}: {json.dumps(rows)}", partner="Pat")
    gauntlet.run("ci")
    assert json.loads(file.read_text())["score"] == score
    assert "copied" not in file.read_text()
    assert ("was ill" in file.read_text()) == (reasons[1] == "was ill")


def test_a_failing_student_is_told_of_programs_that_were_not_graded(gauntlet):
    gauntlet.write("repo/solution.c", SUM_C.replace("a+b", "a-b"))
    assert "not graded: solution.c" in run_ci(gauntlet, NOISY_C, {}, 1).stdout


def test_gradescope_keeps_the_score_so_far_when_it_is_killed(gauntlet):
    sleeper = "#include <unistd.h>\n" + SUM_C.replace("printf", "if(a==7000003)sleep(100);printf")
    file = prepare_gradescope(gauntlet, sleeper)
    command = [gauntlet.binary, "ci", "--time-limit", "100"]
    with subprocess.Popen(command, cwd=gauntlet.folder, env=gauntlet.environment()) as process:
        while not (file.exists() and json.loads(file.read_text())["score"] == 60):
            assert process.poll() is None
            time.sleep(0.05)
        os.kill(process.pid, signal.SIGKILL)
    results = json.loads(file.read_text())
    assert results["score"] == 60 and "ran out of time" in results["output"]


@pytest.mark.parametrize("service", ["gradescope", "classroom50"])
def test_a_judge_error_leaves_no_grade(gauntlet, service):
    prepare_gradescope(gauntlet, WRONG_C)
    gauntlet.write("source/sum/gauntlet.yaml", SUM_PROBLEM + "checker: checker.c\n")
    gauntlet.write("source/sum/checker.c", "int main(void) { return 1; }")
    options = ["submission", "--service", service, "--assignment", "source/assignment.yaml"]
    gauntlet.run("ci", *options, env=CLASSROOM50, expect=3)
    assert not list(gauntlet.folder.rglob("result*.json"))
    (report,) = gauntlet.folder.glob("*results/report.yaml")
    assert yaml.safe_load(report.read_text())["results"][0]["score"] is None


@pytest.mark.parametrize(
    ("file", "text", "results"),
    [
        ("assignment.yaml", None, []),
        ("assignment.yaml", "problems: [", []),
        ("sum/gauntlet.yaml", "groups: [", [("sum", "JE", None, 0)]),
        (
            "sum/reference.c",
            SUM_C.replace("printf", 'if(a==7000003)return fprintf(stderr,"%ld",a);printf'),
            [("sum", "JE", None, 30)],
        ),
    ],
)
def test_the_report_is_written_when_judging_cannot_start(gauntlet, file, text, results):
    repo = write_course(gauntlet, problem="{problem: ./sum, weight: 0.5}").parent
    (repo / ".git").mkdir()
    report = gauntlet.write("course/gauntlet-results/report.yaml", "planted")
    if text is None:
        (repo / file).unlink()
    else:
        (repo / file).write_text(text)
    done = gauntlet.run("ci", env={"GITLAB_CI": "true"}, cwd=repo, expect=2)
    written = yaml.safe_load(report.read_text())["results"]
    assert [(r["problem"], r["verdict"], r["score"], r["max_score"]) for r in written] == results
    assert not SECRETS.search(report.read_text() + done.stdout + done.stderr)
    gauntlet.run("report", report, expect=(0, 3))


def test_the_report_is_written_when_the_machine_lacks_a_compiler_for_the_cases(gauntlet):
    env = {"PATH": "/nowhere", "GAUNTLET_CACHE_DIR": gauntlet.folder / "empty-cache"}
    run_ci(gauntlet, SUM_C, env, 3, "--report", "own.yaml")
    (result,) = yaml.safe_load((gauntlet.folder / "repo/own.yaml").read_text())["results"]
    assert (result["verdict"], result["score"]) == ("JE", None)
