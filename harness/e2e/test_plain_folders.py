"""What a plain folder does with files that it does not understand, in each command."""

import zipfile

import pytest
from ci_support import build_gradescope_image

from support import SUM_C, needs

ASSIGNMENT = "format: gauntlet-assignment/1\nproblems: [{}]\n"


@pytest.fixture(autouse=True)
def folder_of_another_judge(gauntlet):
    gauntlet.sum_problem()
    gauntlet.write("sum/init.yml", "test_cases: []\n")
    gauntlet.write("class/ann/sum.c", SUM_C)
    gauntlet.write("lab.yaml", ASSIGNMENT.format("./sum"))


@pytest.mark.parametrize(
    "command",
    [
        "judge sum class/ann/sum.c",
        "verify sum",
        "generate sum --out cases",
        "export sum --format flat --out flat",
        "grade class --problem ./sum --out out --no-explain",
        "ci class/ann --assignment lab.yaml",
        pytest.param("bundle lab.yaml --ci gitlab --out student", marks=pytest.mark.unsanitized),
    ],
)
def test_every_command_refuses_and_takes_the_option(gauntlet, command):
    refused = gauntlet.run(*command.split(), expect=2).stderr
    assert "tests for DMOJ, because of init.yml" in refused and "--plain" in refused
    assert "init.yml" not in gauntlet.run(*command.split(), "--plain").stderr


def test_an_assignment_can_say_it(gauntlet):
    gauntlet.write("lab.yaml", ASSIGNMENT.format("{problem: ./sum, plain: true}"))
    gauntlet.run("verify", "--assignment", "lab.yaml")
    gauntlet.run("grade", "class", "--assignment", "lab.yaml", "--out", "out", "--no-explain")


def test_the_option_reaches_into_an_archive(gauntlet):
    with zipfile.ZipFile(gauntlet.folder / "sum.zip", "w") as zipped:
        for file in (gauntlet.folder / "sum").iterdir():
            zipped.write(file, file.name)
    assert "sum.zip/init.yml" in gauntlet.run("verify", "sum.zip", expect=2).stderr
    assert gauntlet.judge("sum.zip", "class/ann/sum.c", "--plain")["score"] == 100


@pytest.mark.unsanitized
@needs("unzip", "javac")
def test_the_option_travels_to_gradescope(gauntlet, tmp_path):
    gauntlet.run("new", "course", "lab", "--ci", "gradescope", "--problem", "./sum", "--plain")
    assert "plain: true" in (gauntlet.folder / "lab/assignment.yaml").read_text()
    gauntlet.run("bundle", "lab.yaml", "--ci", "gradescope", "--out", "a.zip", "--plain")
    job = build_gradescope_image(gauntlet.folder / "a.zip", tmp_path / "autograder")
    (tmp_path / "autograder/submission/sum.c").write_text(SUM_C)
    assert job.run("./run_autograder") == 0, job.log


def test_ignored_indentation_is_warned_of(gauntlet):
    steps = gauntlet.plain_problem([("2\n", " #\n##\n")])
    left = gauntlet.write("left.sh", "#!/bin/sh\necho '#'; echo '##'\n")
    assert "ignores indentation" in gauntlet.run("judge", steps, left).stderr
    assert not gauntlet.run("judge", steps, left, "--compare", "exact", expect=1).stderr


def test_verify_warns_of_indentation_that_the_reference_writes(gauntlet):
    gauntlet.write("p/steps.sh", "#!/bin/sh\necho ' #'\n")
    gauntlet.write(
        "p/gauntlet.yaml",
        "format: gauntlet-problem/1\nreference: steps.sh\n"
        "groups: [{name: a, points: 1, cases: [{name: a, text: '1'}]}]",
    )
    assert "ignores indentation" in gauntlet.run("verify", "p").stdout
