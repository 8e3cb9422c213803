"""No command destroys a file that it did not write, and each replaces its own earlier output."""

import re
import shutil

import pytest
from ci_support import CLASSROOM50
from released import CLASSES, SERVICES

MINE = b"student,name\nThe teacher wrote this by hand.\n"
JUDGE = "judge course/sum programs/right.py --group sample"
CI = "ci repository --assignment course/assignment.yaml --no-explain"
GRADE = f"grade {CLASSES['canvas']} --no-explain"
PARTIAL = "grade course/canvas-download --problem course/sum --no-explain --group sample"
MERGE = "merge shards/canvas-1 shards/canvas-2"
CLASS_FILES = "report.yaml gradebook.csv canvas-import.csv index.html students/0001/report.yaml"
CLASS_FILES += " students/0001/feedback.html feedback.zip"
RENDER = "report graded/canvas/report.yaml --out out --format"
BUNDLE = "bundle course/assignment.yaml --out out --ci"

# Each command, and the files that it writes.
OUTPUTS = {
    f"{JUDGE} --report out": "out",
    f"{JUDGE} --keep-output out": "out/sample/given.out",
    "stress course/sum programs/right.py --runs 1 --report out": "out",
    "verify course/sum --report out": "out",
    "generate course/sum --out out": "out/sample/given.in out/small/drawn-1.ans",
    f"{CI} --report out": "out",
    f"{CI} --out out": "out/report.yaml out/junit.xml",
    CI: "gauntlet-results gauntlet-results/report.yaml",
    f"{GRADE} --out out": " ".join(f"out/{name}" for name in CLASS_FILES.split()),
    f"{PARTIAL} --out book --report out": "out book/partial-scores.csv",
    f"{PARTIAL} --out book --keep-output out": "out/madeupann/sum/sample/given.out",
    f"{MERGE} --out out": " ".join(f"out/{name}" for name in CLASS_FILES.split()),
    f"{MERGE} --out book --report out": "out",
    **{
        f"{RENDER} {form}": "out"
        for form in ["terminal", "yaml", "markdown", "junit", "html", "csv", "canvas"]
    },
    "report graded/moodle/report.yaml --out out --format moodle": "out",
    "report reports/judge-sum.yaml --out out": "out",
    "report reports/stress.yaml --out out": "out",
    "report reports/stress.yaml --out out --format feedback": "out",
    "handout course/assignment.yaml --out out --no-check": "out out/index.html",
    "check --handout handout --report out": "out",
    "pack --out out": "out",
    f"{BUNDLE} gradescope": "out",
    f"{BUNDLE} gitlab": "out/.gauntlet/assignment.yaml",
    "new course out --ci gradescope --problem course/sum": "out/.gauntlet/gauntlet.tar.gz",
    "export course/sum --format gauntlet --out out": "out out/gauntlet.yaml",
    "new problem out": "out out/gauntlet.yaml",
    "new example first-class out": "out out/download.zip out/sum/1.in",
}
# These never replace anything, not even their own output.
ONLY_ONCE = ("export", "new")


def clear(folder):
    for name in ("out", "book", "gauntlet-results"):
        path = folder / name
        shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)


def forget_marks(folder):
    """Makes each file a plain copy of itself, as a download or the first release would leave it."""
    for file in [path for path in folder.rglob("*") if path.is_file()]:
        content = file.read_bytes()
        file.unlink()
        file.write_bytes(content)


def test_every_output_option_of_every_command_is_listed(gauntlet):
    commands = re.findall(r"^  gauntlet ((?:new )?[a-z]+)", gauntlet.run("--help").stdout, re.M)
    assert {"judge", "new course", "pack"} <= set(commands)
    for command in commands:
        text = gauntlet.run(*command.split(), "--help").stdout
        for option in re.findall(r"^ +(--[a-z-]+) (?:FILE|DIR|PATH)\b", text, re.M):
            listed = any(line.startswith(command) and f"{option} out" in line for line in OUTPUTS)
            assert listed or option in ("--assignment", "--roster"), (command, option)


def with_marks(command):
    """Packing a copy of the sanitized program takes most of a minute."""
    packs = command.startswith(("bundle", "pack", "new course", "check"))
    return pytest.param(command, marks=[pytest.mark.unsanitized] if packs else [])


@pytest.mark.parametrize("command", [with_marks(command) for command in OUTPUTS])
@pytest.mark.long
def test_a_command_replaces_its_own_output_and_nothing_else(gauntlet, released, command):
    if command.startswith("check"):
        gauntlet.run("handout", "course/sum", "--out", "handout")
    for name in OUTPUTS[command].split():
        mine = gauntlet.write(name, MINE)
        done = gauntlet.run(*command.split(), expect=2)
        assert name.split("/")[0] in done.stderr and done.stdout == ""
        assert mine.read_bytes() == MINE
        clear(released)
    gauntlet.run(*command.split(), expect=(0, 1))
    assert all((released / name).exists() for name in OUTPUTS[command].split())
    if not command.startswith(ONLY_ONCE):
        forget_marks(released)
        gauntlet.run(*command.split(), expect=(0, 1))


def test_an_empty_file_and_standard_output_take_a_report(gauntlet, released):
    empty = gauntlet.write("empty", "")
    gauntlet.run(*JUDGE.split(), "--report", empty)
    assert empty.read_text().startswith("format:")
    assert "format:" in gauntlet.run(*JUDGE.split(), "--report", "/dev/stdout").stdout
    assert (
        gauntlet.run(*CI.split(), "--report", "/dev/stdout", expect=1).stdout.count("format:") == 1
    )


def test_a_link_does_not_lead_an_output_onto_another_file(gauntlet, released):
    mine = gauntlet.write("mine", MINE)
    (released / "out").mkdir()
    (released / "out/gradebook.csv").symlink_to(mine)
    gauntlet.run(*MERGE.split(), "--out", "out", expect=2)
    gauntlet.run(*JUDGE.split(), "--report", "out/gradebook.csv", expect=2)
    assert mine.read_bytes() == MINE


def test_an_input_is_kept_even_if_it_looks_like_an_output(gauntlet, released):
    report, roster = "graded/canvas/report.yaml", "graded/canvas/canvas-import.csv"
    before = [(released / name).read_bytes() for name in (report, roster)]
    for command in (
        f"{GRADE} --out graded/canvas --roster {roster}",
        f"report {report} --format html --out {report}",
    ):
        assert "inputs" in gauntlet.run(*command.split(), expect=2).stderr
    assert [(released / name).read_bytes() for name in (report, roster)] == before


def test_only_gauntlets_own_file_for_another_lms_is_removed(gauntlet, released):
    gauntlet.run(*MERGE.split(), "--out", "graded/moodle")
    assert not (released / "graded/moodle/moodle-import.csv").exists()
    worksheet = gauntlet.write("graded/moodle/moodle-import.csv", MINE)
    gauntlet.run(*MERGE.split(), "--out", "graded/moodle")
    assert worksheet.read_bytes() == MINE


def test_generate_replaces_earlier_cases_but_no_written_ones(gauntlet, released):
    generate = ["generate", "course/sum", "--out", "out"]
    gauntlet.run(*generate)
    forget_marks(released / "out")
    gauntlet.run(*generate, "--seed", "another")
    typed = gauntlet.write("out/sample/given.in", MINE)
    gauntlet.run(*generate, expect=2)
    assert typed.read_bytes() == MINE


def test_kept_output_never_replaces_the_answers_of_a_problem(gauntlet, released):
    gauntlet.write("tests/all/1.in", "1 2\n")
    answer = gauntlet.write("tests/all/1.out", "3\n")
    gauntlet.run("judge", "tests", "programs/crash.py", "--keep-output", "tests", expect=2)
    assert answer.read_text() == "3\n"


@pytest.mark.unsanitized
def test_a_bundle_of_the_first_release_is_replaced_and_added_files_stay(gauntlet, released):
    mine = gauntlet.write("bundle/.gauntlet/notes.txt", MINE)
    gauntlet.run("bundle", "course/assignment.yaml", "--ci", "gitlab", "--out", "bundle")
    assert mine.read_bytes() == MINE


def test_under_a_service_a_committed_result_is_replaced(gauntlet, released):
    planted = gauntlet.write("gauntlet-results/report.yaml", MINE)
    gauntlet.run(*CI.split(), env=SERVICES["gitlab"], expect=1)
    assert planted.read_text().startswith("format:")


def test_a_refused_report_leaves_no_committed_grade(gauntlet, released):
    planted = gauntlet.write("result.json", '{"score": 100}')
    gauntlet.run(*CI.split(), "--report", "repository/sum.py", env=CLASSROOM50, expect=2)
    assert not planted.exists()


@pytest.mark.parametrize("name", ["task.sh", "seed", "shard-1/report.yaml"])
def test_slurm_replaces_no_file_of_the_teachers(gauntlet, released, name):
    mine = gauntlet.write(f"out/slurm/{name}", MINE)
    done = gauntlet.run(*GRADE.split(), "--out", "out", "--slurm", expect=2, env={"PATH": "/none"})
    assert name in done.stderr and mine.read_bytes() == MINE
