"""A run that leaves out cases or students gives no file that looks like the final grades."""

import pytest
from ci_support import CLASSROOM50, gradescope_metadata, write_course
from classroom import HALF_RIGHT, RIGHT, Classroom

CANVAS = (
    "Student,ID,SIS User ID,Section,sum (55)\nPoints Possible,,,,10\nann,1,ann,A,\nbob,2,bob,A,\n"
)


@pytest.fixture
def room(gauntlet):
    room = Classroom(gauntlet)
    gauntlet.write("canvas.csv", CANVAS)
    room.assign(roster="canvas.csv")
    room.hand_in({"ann/sum.c": HALF_RIGHT, "bob/sum.c": RIGHT})
    return room


def tables(folder):
    return sorted(path.name for path in folder.glob("*.csv") if path.name != "similar.csv")


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_some_cases_give_partial_scores_until_a_full_run_replaces_them(room):
    assert "not final" in room.grade("--case", "1").stdout
    assert tables(room.out) == ["partial-scores.csv"] and room.report()["class"]["partial"]
    assert "some cases only" in (room.out / "students/ann/feedback.html").read_text()
    for form in ("csv", "canvas"):
        done = room.gauntlet.run("report", "out/report.yaml", "--format", form, expect=2)
        assert "not final" in done.stderr
    room.grade()
    assert tables(room.out) == ["canvas-import.csv", "gradebook.csv"]
    assert room.report()["class"]["changes"] == []


@pytest.mark.parametrize("options", [("--case", "1"), ("--shard", "1/2")])
def test_an_earlier_full_grading_stays_as_it_was(room, options):
    room.grade()
    before = contents(room.out)
    done = room.grade(*options)
    assert "out/partial" in done.stderr and "canvas-import.csv" not in done.stdout
    assert (room.out / "partial/report.yaml").exists()
    assert before.items() <= contents(room.out).items()


def test_naming_every_case_is_a_full_run(room):
    room.grade("--case", "1", "--case", "2")
    assert tables(room.out) == ["canvas-import.csv", "gradebook.csv"]


def test_merged_shards_of_some_cases_are_still_partial(room):
    for shard in (1, 2):
        room.grade("--case", "1", "--shard", f"{shard}/2", out=f"part{shard}")
    assert "not final" in room.gauntlet.run("merge", "part1", "part2", "--out", "out").stdout
    assert tables(room.out) == ["partial-scores.csv"]


def test_a_shard_has_no_file_to_upload(room):
    assert "until the shards are merged" in room.grade("--shard", "1/2").stdout
    assert tables(room.out) == ["gradebook.csv"]
    room.gauntlet.run("report", "out/report.yaml", "--format", "canvas", expect=2)


def test_a_judge_error_does_not_keep_a_partial_score(room):
    room.grade("--case", "1")
    room.grade("--rerun", env={"PATH": "/nowhere"}, expect=3)
    assert room.column() == {"ann": "", "bob": ""}


@pytest.mark.parametrize(
    "service, grade", [("gradescope", "results/results.json"), ("classroom50", "result.json")]
)
def test_a_service_gets_no_score_for_some_cases(gauntlet, service, grade):
    gauntlet.write("submission/sum.c", RIGHT)
    gauntlet.write("submission_metadata.json", gradescope_metadata())
    ci = ["ci", "submission", "--assignment", write_course(gauntlet), "--service", service]
    gauntlet.run(*ci, env=CLASSROOM50)
    assert (gauntlet.folder / grade).exists()
    assert "gets no score" in gauntlet.run(*ci, "--group", "sample", env=CLASSROOM50).stdout
    assert not (gauntlet.folder / grade).exists()
