"""What one made-up student hands in: programs of a known score, under the student's habits."""

import io
import tarfile
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from classroom import zipped
from simulated_programs import SHARES, STARTERS, Program

# Each table gives the share of students in percent. The shares are estimates, not measurements.
LANGUAGES = {"py": 50, "c": 35, "cpp": 12, "java": 3}
NAMES = {
    "{problem}.{ending}": 62,
    "{Problem}.{ending}": 6,
    "lab3_{problem}.{ending}": 8,
    "{problem}_final.{ending}": 4,
    "{problem} (1).{ending}": 3,
    "{problem}/main.{ending}": 8,
    "src/{problem}.{ending}": 4,
    "{problem}.{ending}.txt": 1,
    "Untitled-{number}.{ending}": 1.2,
    "{crossed}.{ending}": 0.6,
    "{problem}.txt": 0.5,
    "{problem}": 0.3,
    "homework{number}.txt": 0.2,
    "{problem}.{ending}.bak": 0.2,
    "{problem}.{other_ending}": 0.2,
    ".vscode/{problem}.{ending}": 0.2,
    "cmake-build-debug/{problem}.{ending}": 0.2,
    "venv/Scripts/{problem}.{ending}": 0.2,
    "Lab#/{problem}.{ending}": 0.2,
}
SAVED_AS = {"utf-8": 76, "crlf": 12, "utf-8-sig": 5, "gbk": 5, "big5": 1, "utf-16": 1}
PACKED_AS = {"loose": 60, "zip": 20, "wrapped": 13, "tar.gz": 3, "nested": 3, "unnamed": 1}
EXTRAS = {"ide": 25, "report": 15, "helper": 10, "older": 5, "tests": 3, "starter": 1.5}

IDE_FILES = [
    {".vscode/settings.json": "{}", ".vscode/tasks.json": '{"command": "gcc"}'},
    {".idea/workspace.xml": "<project/>", "__pycache__/main.cpython-311.pyc": "\0"},
    {
        "CMakeLists.txt": "project(lab)\n",
        "cmake-build-debug/CMakeFiles/3.26/CompilerIdC/CMakeCCompilerId.c": "int main(){}",
    },
    {".git/HEAD": "ref: refs/heads/main\n", ".git/hooks/update.sample": "#!/bin/sh\nexit 0\n"},
    {"venv/pyvenv.cfg": "home = /usr/bin\n", "venv/lib/site-packages/six.py": "print(6)\n"},
    {".DS_Store": "\0", "Thumbs.db": "\0", "README.md": "# Lab 3\n"},
]


def draw(random, shares):
    return random.choices(list(shares), list(shares.values()))[0]


@dataclass
class Work:
    files: dict = field(default_factory=dict)  # name -> bytes
    scores: dict = field(default_factory=dict)  # the truth, for each problem that has a program
    habits: list = field(default_factory=list)

    def add(self, files):
        for name, text in files.items():
            self.files.setdefault(name, text.encode() if isinstance(text, str) else text)

    def is_flat(self):
        return not any("/" in name or name.startswith(".") for name in self.files)


def saved(text, language, form):
    if form == "crlf":
        return text.replace("\n", "\r\n").encode()
    comment = "" if form == "utf-8" else ("#" if language == "py" else "//") + " 求和\n"
    return (comment + text).encode(form)


def tidy_work(random, problems, languages):
    """Files that are named as the assignment asks, and nothing else. Some problems are left out."""
    language = draw(random, {name: LANGUAGES[name] for name in languages})
    work = Work()
    for problem in [one for one in problems if random.random() < 0.93] or problems[:1]:
        program = Program(problem, draw(random, SHARES), language)
        work.add({f"{problem}.{language}": program.texts()[0]})
        work.scores[problem] = program.score()
    return work


def untidy_work(random, problems, languages):
    language = draw(random, {name: LANGUAGES[name] for name in languages})
    naming, form = draw(random, NAMES), draw(random, SAVED_AS)
    extras = [name for name, share in EXTRAS.items() if random.random() * 100 < share]
    if "starter" in extras:
        naming = random.choice(["{problem}_final.{ending}", "solution{number}.{ending}"])
    work = Work(habits=[language, naming, form, *extras])
    for problem in [one for one in problems if random.random() < 0.93] or problems[:1]:
        place = problems.index(problem)
        name = naming.format(
            problem=problem,
            Problem=problem.title(),
            crossed=problems[place - 1],
            number=place + 1,
            ending=language,
            other_ending="c" if language == "py" else "py",
        )
        program = Program(problem, draw(random, SHARES), language)
        main, helpers = program.texts(f"calc{'xyz'[place]}" if "helper" in extras else None)
        folder = PurePosixPath(name).parent
        texts = {name: main} | {str(folder / helper): text for helper, text in helpers.items()}
        work.add({path: saved(text, language, form) for path, text in texts.items()})
        work.scores[problem] = program.score()
        work.add(files_beside(random, program, extras))
    if "ide" in extras:
        work.add(random.choice(IDE_FILES))
    if "report" in extras:
        work.add(
            {
                random.choice(
                    ["report.pdf", f"{problems[0]} report.pdf", "实验报告.pdf"]
                ): "%PDF-1.4\n"
            }
        )
    return work


def older_version(random, program):
    """A program that the student wrote before this one, and that scores less."""
    versions = [Program(program.problem, kind, program.language) for kind in SHARES]
    return random.choice([one for one in versions if one.score() < program.score()] or [program])


def files_beside(random, program, extras):
    problem, ending = program.problem, program.language
    files = {}
    if "starter" in extras:
        files[f"{problem}.{ending}"] = STARTERS[ending]
    if "older" in extras:
        name = random.choice(["old/{}.{}", "{}_old.{}", "{}.{}~", ".history/{}_2026.{}"])
        files[name.format(problem, ending)] = older_version(random, program).texts()[0]
    if "tests" in extras and ending == "py":
        files[f"test_{problem}.py"] = "import unittest\n\nunittest.main()\n"
    return files


def tarred(files):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return packed.getvalue()


def packed(work, form):
    """The files as the student uploads them."""
    work.habits.append(form)
    wrapped = {f"Lab 3/{name}": content for name, content in work.files.items()}
    return {
        "loose": lambda: work.files,
        "zip": lambda: {"lab3.zip": zipped(work.files)},
        "wrapped": lambda: {"Archive.zip": zipped(wrapped | {"__MACOSX/Lab 3/._x": b"\0"})},
        "tar.gz": lambda: {"lab3.tar.gz": tarred(wrapped)},
        "nested": lambda: {"lab3.zip": zipped({"code.zip": zipped(work.files)})},
        "unnamed": lambda: {"lab3": zipped(work.files)},
    }[form]()
