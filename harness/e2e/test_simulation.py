"""Grades made-up classes whose true scores are known. No settled score may differ from them."""

import csv
import shutil
from dataclasses import dataclass, field

import pytest
from simulated_classes import LAYOUTS, MadeUpClass
from simulated_programs import write_problems

from support import needs

QUICK_LANGUAGES = ("py", "c")
MOST_UNSETTLED = 0.02


@dataclass
class Tally:
    """The last two hold a line for each student, with the seed and the habits."""

    submissions: int = 0
    wrong: list = field(default_factory=list)
    unsettled: list = field(default_factory=list)

    def __str__(self):
        return (
            f"{self.submissions} submissions: {len(self.wrong)} settled wrongly, "
            f"{len(self.unsettled)} unsettled"
        )


def rows_of(file):
    with file.open(encoding="utf-8-sig", newline="") as text:
        return list(csv.DictReader(text))


def uploaded_points(out):
    """What the file for the LMS gives each student, out of 10."""
    for name, who, grade in [
        ("canvas-import.csv", "SIS User ID", "Lab 3 (5501)"),
        ("moodle-import.csv", "Identifier", "Grade"),
    ]:
        for row in rows_of(out / name) if (out / name).exists() else []:
            if row[grade]:
                yield row[who], float(row[grade].replace(",", "."))


def simulate(gauntlet, seeds, size, **options):
    write_problems(gauntlet)
    tally = Tally()
    for seed in seeds:
        course = MadeUpClass(seed, size, **options)
        gauntlet.run("grade", *course.write(gauntlet, "course"), "--no-explain")
        out = gauntlet.folder / "course/out"
        rows = {row["student"]: row for row in rows_of(out / "gradebook.csv")}
        uploaded = dict(uploaded_points(out))
        for student in course.students:
            row, work = rows[student.id], student.work
            truth = [work.scores.get(problem, 0) for problem in course.problems]
            given = [float(row[problem]) for problem in course.problems]
            line = f"seed {seed}, {course.layout}, {student.id}: {given} for {truth}, {work.habits}"
            tally.submissions += bool(work.files)
            is_settled = "unsettled" not in row["remarks"]
            points = pytest.approx(sum(truth) / 10 / len(truth), abs=0.01)
            if (is_settled and given != truth) or uploaded.get(student.id, points) != points:
                tally.wrong.append(line)
            elif not is_settled:
                tally.unsettled.append(line)
        shutil.rmtree(gauntlet.folder / "course")
    return tally


@pytest.mark.parametrize("seed", range(len(LAYOUTS)), ids=list(LAYOUTS))
@pytest.mark.long
def test_no_settled_grade_is_wrong(gauntlet, seed):
    tally = simulate(gauntlet, [seed], 40, languages=QUICK_LANGUAGES)
    assert not tally.wrong
    assert len(tally.unsettled) < tally.submissions / 5


@pytest.mark.unsanitized
def test_nobody_in_a_tidy_class_is_unsettled(gauntlet):
    tally = simulate(gauntlet, range(len(LAYOUTS)), 20, tidy=True, languages=QUICK_LANGUAGES)
    assert tally.submissions > 100
    assert not tally.wrong and not tally.unsettled


@pytest.mark.unsanitized
def test_two_downloads_that_overlap_unsettle_nobody_in_a_tidy_class(gauntlet):
    tally = simulate(gauntlet, range(len(LAYOUTS)), 9, tidy=True, languages=["py"], split=True)
    assert tally.submissions > 50
    assert not tally.wrong and not tally.unsettled


@pytest.mark.full
@needs("javac")
def test_twenty_thousand_submissions(gauntlet):
    tally = simulate(gauntlet, range(210), 100)
    tidy = simulate(gauntlet, range(210, 231), 100, tidy=True)
    print(f"untidy classes: {tally}\ntidy classes: {tidy}")
    assert tally.submissions >= 20_000
    assert not tally.wrong and not tidy.wrong and not tidy.unsettled
    assert len(tally.unsettled) <= MOST_UNSETTLED * tally.submissions
