"""Made-up classes, as each LMS gives them to the teacher, with every student's true scores."""

import random
import re
from dataclasses import dataclass, field
from pathlib import PurePosixPath

import yaml
from classroom import zipped
from simulated_programs import PROBLEMS
from simulated_work import LANGUAGES, PACKED_AS, Work, draw, packed, tidy_work, untidy_work

FIRST_NAMES = "Rin Zoë Omar Tomas Priya Al Ann Anna Bo Cy Max Ines Kit Lee Mei Noor Wei Yusuf"
LAST_NAMES = "Alder Birch Cedar Elm Fir Hazel Larch Maple Oak Pine Rowan Teak O'Yew Ash-Lime"
UUID = "3f2b8e0c-5a41-4c7d-9b1e-72d0a6c4e915"
NAMESAKES = 0.004  # the share of students who take the name of the one before
ABSENT = 0.04
RESUBMITTING = 0.1


@dataclass
class Student:
    number: int
    first: str
    last: str
    work: Work = field(default_factory=Work)
    team: str = ""
    id: str = ""  # as the gradebook will have it

    @property
    def name(self):
        return f"{self.first} {self.last}"

    @property
    def login(self):
        return f"{self.first[0].lower()}{letters(self.last)}{self.number}"


def letters(text):
    return "".join(letter for letter in text.lower() if letter.isalpha())


def csv_text(rows):
    return "".join(",".join(f'"{cell}"' for cell in row) + "\r\n" for row in rows)


class MadeUpClass:
    """`files` is the download, and `roster` the text of the teacher's list. A class that is `split`
    comes in two downloads, which both have a third of the students."""

    def __init__(self, seed, size, tidy=False, languages=tuple(LANGUAGES), split=False):
        self.random = random.Random(f"class/{seed}")
        self.tidy, self.languages, self.split = tidy, languages, split
        self.layout = list(LAYOUTS)[seed % len(LAYOUTS)]
        self.problems = self.random.sample(list(PROBLEMS), draw(self.random, {1: 5, 2: 3, 3: 2}))
        names = [(first, last) for first in FIRST_NAMES.split() for last in LAST_NAMES.split()]
        self.students = []
        for number, name in enumerate(self.random.sample(names, size), start=401):
            if self.students and not tidy and self.random.random() < NAMESAKES:
                name = self.students[-1].first, self.students[-1].last
            self.students.append(Student(number, *name, id=f"s{number}"))
        has_teams = (
            self.layout in ("folders", "moodle", "gradescope") and self.random.random() < 0.25
        )
        self.teams = self.form_teams(3 if has_teams else 1)
        self.files, self.roster = {}, self.own_roster()
        LAYOUTS[self.layout](self)

    def form_teams(self, most):
        """Returns the groups that hand something in. Most groups are one student."""
        teams, left = [], list(self.students)
        while left:
            size = self.random.randint(1, most)
            team, left = left[:size], left[size:]
            work = Work() if self.random.random() < ABSENT else self.new_work()
            for student in team:
                student.work = work
                student.team = f"Team {team[0].number - 400}" if most > 1 else ""
            if work.files:
                teams.append(team)
        return teams

    def new_work(self, problems=None):
        make = tidy_work if self.tidy else untidy_work
        return make(self.random, problems or self.problems, self.languages)

    def upload(self, work, takes_folders=True):
        form = "loose" if self.tidy else draw(self.random, PACKED_AS)
        return packed(
            work, "zip" if form == "loose" and not (takes_folders or work.is_flat()) else form
        )

    def attempts(self, work):
        """Each upload with its day. An earlier one has only problems that the last one has too."""
        uploads = [(4, self.upload(work, False))]
        if self.random.random() < RESUBMITTING:
            work.habits.append("resubmitted")
            uploads.append((2, tidy_work(self.random, list(work.scores), self.languages).files))
        return uploads

    def put(self, prefix, files):
        self.files |= {prefix + name: content for name, content in files.items()}

    def own_roster(self):
        rows = [(one.id, one.name, one.login, one.team) for one in self.students]
        return csv_text([("id", "name", "username", "group"), *rows])

    def write(self, gauntlet, folder):
        """Writes the class below the folder, and returns the arguments that grade it."""
        problems = [f"../{problem}" for problem in self.problems]
        settings = {"format": "gauntlet-assignment/1", "title": "Lab 3", "problems": problems}
        gauntlet.write(f"{folder}/assignment.yaml", yaml.safe_dump(settings))
        gauntlet.write(f"{folder}/roster.csv", self.roster)
        parts = self.overlapping_parts() if self.split else [self.files]
        downloads = [
            self.write_download(gauntlet, f"{folder}/download{number}", files)
            for number, files in enumerate(parts)
        ]
        options = ["--assignment", f"{folder}/assignment.yaml", "--roster", f"{folder}/roster.csv"]
        return [*downloads, *options, "--out", f"{folder}/out"]

    def overlapping_parts(self):
        """A file goes by the student's number in its name. One without a number is in both."""

        def third(name):
            number = re.search(r"[4-9]\d\d", name)
            return int(number[0]) % 3 if number else 2

        return [
            {name: content for name, content in self.files.items() if third(name) != left_out}
            for left_out in (0, 1)
        ]

    def write_download(self, gauntlet, download, files):
        wrapper = self.random.choice(["", "", "Autumn term/"])
        files = {wrapper + name: content for name, content in files.items()}
        download += self.random.choice(["", ".zip"])
        if download.endswith(".zip"):
            gauntlet.write(download, zipped(files))
        else:
            for name, content in files.items():
                gauntlet.write(f"{download}/{name}", content)
        return download


def as_folders(course):
    label = course.random.choice(["{0.login}", "{0.id}", "lab3-{0.login}", "{0.name}"])
    used, has_sections = set(), course.random.random() < 0.2 and not course.students[0].team
    for student, *_ in course.teams:
        name = student.team or label.format(student)
        name = f"{name} {student.id}" if name in used else name
        used.add(name)
        section = f"Section {'AB'[student.number % 2]}/" if has_sections else ""
        course.put(f"{section}{name}/", course.upload(student.work))


def as_flat_folder(course):
    for (student,) in course.teams:
        work = student.work
        if all(PurePosixPath(name).stem.lower() in course.problems for name in work.files) and (
            work.is_flat()
        ):
            course.put(f"{student.login}_", work.files)
        else:
            course.files[f"{student.login}.zip"] = zipped(course.upload(work))


def as_canvas(course):
    points = course.random.choice(["10.00", "10,00"])
    rows = [("Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Lab 3 (5501)")]
    rows.append(("    Points Possible", "", "", "", "", points))
    rows += [(f"{s.last}, {s.first}", s.number, s.id, s.login, "A", "") for s in course.students]
    course.roster = csv_text(rows)
    for (student,) in course.teams:
        copy = course.random.choice(["", "", "", "-1", "-3", f"-{UUID}"])
        for name, content in course.upload(student.work, False).items():
            path, owner = PurePosixPath(name), letters(student.last + student.first)
            start = f"{owner}_{student.number}_{9000 + len(course.files)}_"
            course.files[start + path.stem + copy + path.suffix] = content


def as_moodle(course):
    has_teams = bool(course.students[0].team)
    rows = [["Identifier", "Full name", "Status", "Group", "Grade", "Maximum Grade"]]
    rows[0] += ["Last modified (submission)", "Last modified (grade)"]
    for student in course.students:
        student.id = f"Participant {student.number}"
        status = "Submitted for grading" if student.work.files else "No submission"
        rows.append([student.id, student.name, status, student.team, "", "10.00", "-", "-"])
    course.roster = csv_text(row if has_teams else row[:3] + row[4:] for row in rows)
    joint = course.random.choice(["/", "_/", "_"])
    for team in course.teams:
        files = course.upload(team[0].work, joint != "_")
        for student in team:
            owner = f"{student.team}-{student.name}" if has_teams else student.name
            course.put(f"{owner}_{student.number}_assignsubmission_file{joint}", files)


def as_blackboard(course):
    for (student,) in course.teams:
        for day, files in course.attempts(student.work):
            start = f"Lab 3_{student.login}_attempt_2026-03-0{day}-09-08-07"
            course.put(f"{start}_", files)
            course.files[f"{start}.txt"] = f"Name: {student.name} ({student.login})\r\n".encode()


def as_brightspace(course):
    course.files["index.html"] = b"<html></html>"
    for (student,) in course.teams:
        for day, files in course.attempts(student.work):
            course.put(f"7{student.number}-9031 - {student.name} - Mar {day}, 2026 908 AM/", files)


def as_gradescope(course):
    metadata = {}
    for team in course.teams:
        folder = f"submission_{team[0].number}"
        submitters = [{":name": student.name, ":sid": student.id} for student in team]
        metadata[folder] = {":submitters": submitters, ":created_at": "2026-03-04 08:00:00 Z"}
        course.put(f"{folder}/", course.upload(team[0].work))
    course.files["submission_metadata.yml"] = yaml.safe_dump(metadata).encode()


LAYOUTS = {
    "folders": as_folders,
    "flat": as_flat_folder,
    "canvas": as_canvas,
    "moodle": as_moodle,
    "blackboard": as_blackboard,
    "brightspace": as_brightspace,
    "gradescope": as_gradescope,
}
