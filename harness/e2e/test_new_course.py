"""`gauntlet new course` and `gauntlet bundle`, through each service's real entry script."""

import json
import os
import shutil
import subprocess
import tarfile
import xml.etree.ElementTree as ET
import zipfile

import pytest
import yaml
from ci_support import (
    SECRETS,
    SUM_PROBLEM,
    WRONG_C,
    Job,
    build_gradescope_image,
    obeyed_commands,
    run_classroom50,
    run_github_workflow,
    run_gitlab_pipeline,
    write_course,
)

from support import ROOT, SUM_C, needs

# Each of these packs the binary, which is many times larger with sanitizers.
pytestmark = pytest.mark.unsanitized


@pytest.fixture(params=["sum", pytest.param("rooks", marks=pytest.mark.full)])
def new_course(request, gauntlet):
    """Makes course/ for a service, and gives it with a file name and right and wrong sources."""

    def make(service):
        if request.param == "sum":
            write_course(gauntlet)
            work = "sum.c", SUM_C, WRONG_C
        else:
            right = (ROOT / "reference/rooks/right/backtracking.cpp").read_text()
            work = "rooks.cpp", right, '#include <cstdio>\nint main() { puts("0"); }'
        gauntlet.run("new", "course", "course", "--ci", service)
        return gauntlet.folder / "course", *work

    return make


def students_copy(template):
    """Away from the teacher's repository, which is moved so that nothing can depend on it."""
    copy = shutil.copytree(template, template.parents[1] / "checkout")
    template.parent.rename(template.parents[1] / "moved")
    return copy


def test_github_passes_and_fails(new_course, tmp_path):
    course, name, right, wrong = new_course("github")
    code, job = run_github_workflow(course, tmp_path / "teacher-temp")
    assert code == 0, job.log

    repo = students_copy(course / "student")
    for source, expected, mark in ((right, 0, "✅"), (wrong, 1, "❌")):
        (repo / name).write_text(source)
        code, job = run_github_workflow(repo, tmp_path / "temp")
        assert code == expected, job.log
        assert mark in (tmp_path / "temp/summary.md").read_text().splitlines()[0]
        # A notice may point at the wrong line too.
        commands = obeyed_commands(job.log)
        hints = [line for line in commands if line.startswith(f"::notice file={name},line=")]
        assert len(commands) - len(hints) == expected and len(hints) <= expected


def test_gitlab_passes_and_fails(new_course):
    course, name, right, wrong = new_course("gitlab")
    code, job = run_gitlab_pipeline(course)
    assert code == 0, job.log

    repo = students_copy(course / "student")
    artifacts = yaml.safe_load((repo / ".gitlab-ci.yml").read_text())["feedback"]["artifacts"]
    for source, expected in ((right, 0), (wrong, 1)):
        (repo / name).write_text(source)
        code, job = run_gitlab_pipeline(repo)
        assert code == expected, job.log
        failures = ET.parse(repo / artifacts["reports"]["junit"]).findall(".//failure")
        assert bool(failures) == bool(expected)


def test_classroom50_passes_and_fails(new_course, gauntlet):
    course, name, right, wrong = new_course("classroom50")
    bundle = students_copy(course / "autograder")
    for source, share in ((right, 1), (wrong, 0)):
        repo = gauntlet.write(f"repo/{name}", source).parent
        code, job = run_classroom50(bundle, repo, gauntlet.cache)
        assert code == 0, job.log
        result = json.loads((repo / "result.json").read_text())
        assert result["max-score"] > 0 and result["score"] == share * result["max-score"]


@needs("unzip", "javac")
def test_gradescope_passes_and_fails(new_course, tmp_path):
    course, name, right, wrong = new_course("gradescope")
    root = tmp_path / "autograder"
    moved = course.rename(tmp_path / "moved")
    job = build_gradescope_image(moved / "autograder.zip", root)
    for source, score in ((right, 100), (wrong, 0)):
        (root / "submission" / name).write_text(source)
        assert job.run("./run_autograder") == 0, job.log
        assert json.loads((root / "results/results.json").read_text())["score"] == score


def test_what_students_get_holds_no_secret_and_no_solution(gauntlet):
    assignment = write_course(gauntlet)
    done = gauntlet.run("bundle", assignment, "--ci", "github", "--out", "student")
    assert "sum: 2 of 5 cases public" in done.stdout
    gauntlet.run("generate", "course/sum", "--seed", "top-secret", "--out", "final")
    final_input = (gauntlet.folder / "final/random/drawn.in").read_text()

    files = [file for file in (gauntlet.folder / "student").rglob("*") if file.is_file()]
    text = "".join(file.read_text() for file in files if file.suffix != ".gz")
    assert not SECRETS.search(text) and final_input not in text and "scanf" not in text
    with tarfile.open(gauntlet.folder / "student/.gauntlet/gauntlet.tar.gz") as tool:
        assert not [name for name in tool.getnames() if "rooks" in name]


@needs("unzip")
def test_a_checker_travels_with_the_header_that_it_includes(gauntlet):
    assignment = write_course(gauntlet)
    gauntlet.write("course/sum/gauntlet.yaml", SUM_PROBLEM + "checker: lenient.c\n")
    gauntlet.write("course/sum/lenient.c", '#include "../../lib/ok.h"\nint main(void){return OK;}')
    header = gauntlet.write("lib/ok.h", "#define OK 42\n")
    gauntlet.run("bundle", assignment, "--ci", "gitlab", "--out", "student")
    gauntlet.run("bundle", assignment, "--ci", "gradescope", "--out", "autograder.zip")
    header.unlink()
    gauntlet.write("student/sum.c", WRONG_C)
    gauntlet.run("ci", "student")
    subprocess.run(["unzip", "-q", "autograder.zip", "-d", "zip"], cwd=gauntlet.folder, check=True)
    gauntlet.run("ci", "student", "--assignment", "zip/course/course/assignment.yaml")


def test_an_icpc_package_keeps_its_comparison_in_public(gauntlet):
    write_course(gauntlet, problem="./words")
    gauntlet.write("course/words/problem.yaml", "name: Words\nvalidator_flags: case_sensitive\n")
    for case in ("sample/1", "secret/1"):
        gauntlet.write(f"course/words/data/{case}.in", case)
        gauntlet.write(f"course/words/data/{case}.ans", "Yes\n")
    done = gauntlet.run("bundle", "course/assignment.yaml", "--ci", "gitlab", "--out", "student")
    assert "1 of 2 cases public" in done.stdout
    for word, code in (("Yes", 0), ("yes", 1)):
        gauntlet.write("student/words.py", f"print('{word}')")
        gauntlet.run("ci", "student", expect=code)


def test_a_bundle_never_replaces_the_teachers_own_folder(gauntlet):
    kept = gauntlet.write("course/.gauntlet/mine", "")
    done = gauntlet.run(
        "bundle", write_course(gauntlet), "--ci", "github", "--out", "course", expect=2
    )
    assert "did not write" in done.stderr and kept.exists()


def test_a_mistyped_problem_writes_nothing(gauntlet):
    done = gauntlet.run("new", "course", "lab", "--ci", "github", "--problem", "rook", expect=2)
    assert "'rooks'" in done.stderr and not (gauntlet.folder / "lab").exists()


@needs("actionlint")
def test_the_workflows_pass_actionlint(gauntlet):
    gauntlet.run("new", "course", "lab", "--ci", "github", "--problem", gauntlet.sum_problem())
    assert len(yaml.safe_load((gauntlet.folder / "lab/assignment.yaml").read_text())["seed"]) == 32
    for repo in (gauntlet.folder / "lab", gauntlet.folder / "lab/student"):
        subprocess.run(["git", "init", "-q", repo], check=True)
        subprocess.run(["actionlint"], cwd=repo, check=True)


def test_the_tarball_runs_through_a_link_and_brings_its_manual(gauntlet):
    gauntlet.run("pack", "--out", "tool.tar.gz")
    tool = gauntlet.folder / "a folder"
    tool.mkdir()
    job = Job(gauntlet.folder, {"GAUNTLET_CACHE_DIR": gauntlet.cache})
    assert job.run("tar", "-xzf", "tool.tar.gz", "-C", tool, "--strip-components=1") == 0
    os.symlink(tool / "bin/gauntlet", gauntlet.folder / "link")
    assert (
        job.run("./link", "judge", gauntlet.sum_problem(), gauntlet.write("sum.c", SUM_C)) == 0
    ), job.log

    assert job.run("./link", "new", "example", "rooks-function") == 0, job.log
    assert (gauntlet.folder / "rooks-function/rooks_test.cpp").exists()

    page = (tool / "share/man/man1/gauntlet.1").read_text()
    assert "gauntlet new course" in page and r"\-\-slurm" in page
    complete = """source "$0"; COMP_WORDS=(gauntlet "$@"); COMP_CWORD=$#; _gauntlet; echo "${COMPREPLY[*]}" """
    for typed, offered in {
        "jud": "judge",
        "new cou": "course",
        "judge roo": "rooks rooks-hard",
        "judge x --time": "--time-limit",
        "new course --ci git": "github gitlab",
    }.items():
        shell = Job(tool)
        shell.run(
            "bash", "-c", complete, "share/bash-completion/completions/gauntlet", *typed.split()
        )
        assert shell.log.strip() == offered


def test_no_solution_reaches_students_inside_the_checker(gauntlet):
    gauntlet.write("own/sum.c", SUM_C)
    gauntlet.write(
        "own/check.c",
        '#define main solve\n#include "sum.c"\n#undef main\nint main(void) { return 42; }\n',
    )
    gauntlet.write(
        "own/gauntlet.yaml",
        "format: gauntlet-problem/1\nreference: sum.c\nchecker: check.c\n"
        "groups: [{name: all, points: 1, reveal: cases, cases: [{name: a, text: 1 2}]}]\n",
    )
    gauntlet.write("assignment.yaml", "format: gauntlet-assignment/1\nproblems: [./own]\n")
    done = gauntlet.run("bundle", "assignment.yaml", "--ci", "github", "--out", "out", expect=2)
    assert "is part of the checker" in done.stderr
    assert not (gauntlet.folder / "out").exists()


def test_a_header_of_the_reference_that_goes_out_with_the_checker_is_named(gauntlet):
    gauntlet.write("p/solve.h", "#define ANSWER 42\n")
    gauntlet.write("p/check.c", '#include "solve.h"\nint main(void) { return ANSWER; }')
    gauntlet.write("p/ref.c", '#include "solve.h"\nint main(void) { return 0; }')
    gauntlet.write(
        "p/gauntlet.yaml",
        "format: gauntlet-problem/1\nreference: ref.c\nchecker: check.c\n"
        'groups: [{name: a, points: 1, reveal: cases, cases: [{name: a, text: "1"}]}]',
    )
    gauntlet.write("p/roster.csv", "id\nann\n")
    lab = gauntlet.write(
        "p/lab.yaml", "format: gauntlet-assignment/1\nproblems: [.]\nroster: roster.csv"
    )
    assert "shares solve.h" in gauntlet.run("bundle", lab, "--ci", "gitlab", "--out", "out").stderr
    for _ in range(2):
        gauntlet.run("bundle", lab, "--ci", "gradescope", "--out", "p/bundle.zip")
    with zipfile.ZipFile(gauntlet.folder / "p/bundle.zip") as bundle:
        assert not [name for name in bundle.namelist() if name.endswith((".zip", ".csv"))]


def test_gradescope_setup_uses_dnf_on_an_image_without_apt(gauntlet):
    setup = gauntlet.write(
        "source/setup.sh", (ROOT / "ci/templates/gradescope/setup.sh").read_text()
    )
    gauntlet.write("source/gauntlet.tar.gz", "")
    tools = gauntlet.write("bin/dnf", '#!/bin/sh\necho "$*"\nexit 9\n', 0o755).parent
    (tools / "dirname").symlink_to(shutil.which("dirname"))
    done = subprocess.run(
        ["/bin/bash", setup], env={"PATH": str(tools)}, capture_output=True, text=True, check=False
    )
    assert done.returncode == 9 and done.stdout.startswith("install -y gcc-c++")
