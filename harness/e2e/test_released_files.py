"""Files that version 0.1.0 wrote still open, and give the same grades and hashes."""

import shutil

import pytest
from released import CLASSES, RELEASED, REPORTS, load, losses, rerun_losses, rows_of

from support import needs

pytestmark = needs("python3")

STORED_REPORTS = sorted(
    str(path.relative_to(RELEASED))
    for pattern in ("reports/*.yaml", "graded/*/report.yaml", "graded/*/students/*2/report.yaml")
    for path in RELEASED.glob(pattern)
    if path.stem != "verify"
)


@pytest.mark.parametrize("name", [name for name in REPORTS if name != "verify"])
def test_a_problem_gives_the_same_results_and_hashes(gauntlet, released, name):
    command, code = REPORTS[name]
    old = load(released / f"reports/{name}.yaml")
    gauntlet.run(*command.split(), "--report", f"reports/{name}.yaml", expect=code)
    new = load(released / f"reports/{name}.yaml")
    assert rerun_losses(old, new) == []


def test_verify_finds_the_same(gauntlet, released):
    command, code = REPORTS["verify"]
    old = load(released / "reports/verify.yaml")
    gauntlet.run(*command.split(), "--report", "reports/verify.yaml", expect=code)
    new = load(released / "reports/verify.yaml")
    # Later versions may have more checks, and more warnings.
    old_checks, new_checks = (
        {check["name"]: check for check in report["problems"][0].pop("checks")}
        for report in (old, new)
    )
    assert rerun_losses(old_checks, new_checks, {"warnings"}) == []
    assert rerun_losses(old, new, {"suggested_limit", "slowest_right"}) == []


@pytest.mark.parametrize("problem", ["sum", "split", "kit"])
def test_a_lock_keeps_its_bytes(gauntlet, released, problem):
    """The generator of `kit` includes every header of the generator kit."""
    lock = released / "course" / problem / "gauntlet.lock"
    old = lock.read_bytes()
    gauntlet.run("generate", lock.parent, "--lock")
    assert lock.read_bytes() == old
    lock.unlink()
    gauntlet.run("generate", lock.parent, "--lock")
    assert lock.read_bytes() == old


@pytest.mark.parametrize("report", STORED_REPORTS)
def test_a_stored_report_is_written_back_whole(gauntlet, released, report):
    gauntlet.run("report", report, "--format", "yaml", "--out", "again.yaml")
    assert losses(load(released / report), load(released / "again.yaml")) == []


def assert_same_gradebook(old_file, new_file):
    """New columns come after the old ones. The remarks may be worded in another way."""
    old, new = rows_of(old_file), rows_of(new_file)
    assert new[0][: len(old[0])] == old[0]
    remarks = old[0].index("remarks")
    assert [row[:remarks] for row in new] == [row[:remarks] for row in old]
    assert [bool(row[remarks]) for row in new] == [bool(row[remarks]) for row in old]


def corrected(report):
    """The release said "It scores 0" of a student whose total was overridden, which was wrong."""
    for student in report["class"]["students"]:
        if "override_reason" in student and "handed_in_as" not in student:
            (notice,) = student.pop("notices")
            assert notice["remedy"].startswith("It scores 0")
    return report


def assert_same_grades(name, folder):
    """`folder` has the files, the grades and the hashes of graded/NAME."""
    old = RELEASED / "graded" / name
    files = [path.relative_to(old) for path in old.rglob("*") if path.name != ".lock"]
    assert [file for file in files if not (folder / file).exists()] == []
    assert_same_gradebook(old / "gradebook.csv", folder / "gradebook.csv")
    upload = f"{name}-import.csv"
    assert (folder / upload).read_bytes() == (old / upload).read_bytes()
    for file in (file for file in files if file.name == "report.yaml"):
        before = corrected(load(old / file))
        # The shards were graded without explanations.
        for result in before["results"]:
            for key in ("counterexample", "diagnosis", "runs", "notes"):
                result.pop(key, None)
        assert rerun_losses(before, load(folder / file)) == [], file


@pytest.mark.parametrize("name", CLASSES)
def test_a_class_gets_the_same_grades(gauntlet, released, name):
    gauntlet.run("grade", *CLASSES[name].split(), "--no-explain", "--out", "new")
    assert_same_grades(name, released / "new")


@pytest.mark.parametrize("name", CLASSES)
def test_a_graded_folder_is_regraded_in_place_and_no_score_moves(gauntlet, released, name):
    folder = released / "graded" / name
    gauntlet.run("grade", *CLASSES[name].split(), "--out", folder)
    assert_same_grades(name, folder)
    new = load(folder / "report.yaml")
    assert new["class"]["changes"] == []
    assert rerun_losses(corrected(load(RELEASED / "graded" / name / "report.yaml")), new) == []


def test_a_regrade_lists_the_scores_that_moved_since_the_release(gauntlet, released):
    shutil.copy(released / "programs/right.py", next(released.glob("course/*/madeupcat*sum.py")))
    gauntlet.run("grade", *CLASSES["canvas"].split(), "--no-explain", "--out", "graded/canvas")
    changes = load(released / "graded/canvas/report.yaml")["class"]["changes"]
    moved = [{"student": "0003", "problem": "sum", "before": 55, "after": 100}]
    assert losses(moved, changes) == []


def test_a_judge_error_keeps_the_score_from_the_release(gauntlet, released):
    gauntlet.write("course/split/checker.sh", "#!/bin/sh\nexit 1\n")
    arguments = [*CLASSES["canvas"].split(), "--no-explain", "--out", "graded/canvas"]
    gauntlet.run("grade", *arguments, expect=3)
    upload = "graded/canvas/canvas-import.csv"
    assert rows_of(released / upload) == rows_of(RELEASED / upload)
    results = load(released / "graded/canvas/report.yaml")["results"]
    assert {one["student"] for one in results if one.get("kept")} >= {"0001", "0002", "0003"}


@pytest.mark.parametrize("name", CLASSES)
def test_shards_are_merged(gauntlet, released, name):
    gauntlet.run("merge", f"shards/{name}-2", f"shards/{name}-1", "--out", "merged")
    assert_same_grades(name, released / "merged")


@pytest.mark.parametrize("name", CLASSES)
def test_an_old_shard_is_merged_with_a_new_one(gauntlet, released, name):
    gauntlet.run("grade", *CLASSES[name].split(), "--no-explain", "--shard", "2/2", "--out", "new")
    old, new = load(released / f"shards/{name}-2/report.yaml"), load(released / "new/report.yaml")
    assert rerun_losses(old, new) == []
    if old["environment"]["version"] != new["environment"]["version"]:
        pytest.skip("merge refuses shards of two versions")
    gauntlet.run("merge", f"shards/{name}-1", "new", "--out", "merged")
    assert_same_grades(name, released / "merged")


@pytest.mark.parametrize("name", CLASSES)
def test_a_stored_class_gives_the_same_sheets(gauntlet, released, name):
    folder = released / "graded" / name
    gauntlet.run("report", folder / "report.yaml", "--format", "csv", "--out", "book.csv")
    assert_same_gradebook(folder / "gradebook.csv", released / "book.csv")
    gauntlet.run("report", folder / "report.yaml", "--format", name, "--out", "upload.csv")
    assert (released / "upload.csv").read_bytes() == (folder / f"{name}-import.csv").read_bytes()


def judge_in_bundle(gauntlet):
    bundle = gauntlet.folder / "bundle"
    shutil.copytree(gauntlet.folder / "repository", bundle, dirs_exist_ok=True)
    gauntlet.run("ci", cwd=bundle, expect=1)
    return load(bundle / "gauntlet-results/report.yaml")


def test_a_bundle_gives_the_same_results(gauntlet, released):
    assert rerun_losses(load(released / "reports/ci-bundle.yaml"), judge_in_bundle(gauntlet)) == []


@pytest.mark.unsanitized
def test_a_bundle_is_written_again_with_the_same_public_cases(gauntlet, released):
    gauntlet.run("bundle", "course/assignment.yaml", "--ci", "gitlab", "--out", "bundle")
    files = [path for path in (released / "bundle").rglob("*") if path.is_file()]
    assert [file for file in files if b"top-secret" in file.read_bytes()] == []
    cases = [file for file in files if file.suffix != ".gz"]
    assert [file for file in cases if b"70000" in file.read_bytes()] == []
    assert rerun_losses(load(released / "reports/ci-bundle.yaml"), judge_in_bundle(gauntlet)) == []
