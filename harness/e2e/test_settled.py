"""A score is settled only if nothing else that the student sent may be the real answer."""

import fcntl
import subprocess
import time

import pytest
from classroom import Classroom, zipped
from simulated_programs import Program, write_problems


def program(problem, kind):
    return Program(problem, kind, "py").texts()[0]


RIGHT, SUBTLE, CARELESS, WRONG = (
    program("sum", k) for k in ["right", "subtle", "careless", "wrong"]
)
PRODUCT = program("product", "right")


@pytest.fixture
def room(gauntlet):
    made = Classroom(gauntlet)
    write_problems(gauntlet)
    return made


def outcomes(room, students, *options):
    """Grades {student: {file: text}}. Each total ends in "?" if it is unsettled."""
    for student, files in students.items():
        room.hand_in({f"{student}/{name}": text for name, text in files.items()})
    room.grade(*options)
    marks = {row["student"]: "?" * ("unsettled" in row["remarks"]) for row in room.table()}
    return {student: total + marks[student] for student, total in room.column().items()}


def check(room, expected):
    """`expected` is {student: (outcome, files)}."""
    students = {student: files for student, (_, files) in expected.items()}
    assert outcomes(room, students) == {student: one for student, (one, _) in expected.items()}


def test_the_only_file_that_passes_is_graded_and_flagged(room):
    places = [".vscode/sum.py", "venv/Scripts/sum.py", "tempCodeRunnerFile.py", "sum.py.bak"]
    places += ["homework.txt", "sum", "sum.c", "Untitled-1.py"]
    students = {f"s{n}": {"sum.py": "", name: SUBTLE} for n, name in enumerate(places)}
    students["packed"] = {"lab": zipped({"sum.py": SUBTLE})}
    students["zipped"] = {"lab.zip": zipped({"lab/.idea/sum.py": SUBTLE})}
    assert outcomes(room, students) == dict.fromkeys(students, "60")
    assert all("passes" in room.notices(student) for student in students)


def test_any_other_doubt_leaves_the_student_unsettled(room):
    drafts = {f"draft{n}.py": f"print({n})" for n in range(21)}
    check(
        room,
        {
            "better": ("60?", {"sum.py": SUBTLE, "sum_final.py": RIGHT}),
            "partly": ("0?", {"sum.py": "", "mine.py": CARELESS}),
            "two": ("0?", {"sum.py": "", "a.py": RIGHT, "b.py": SUBTLE}),
            "notebook": ("40?", {"sum.py": CARELESS, "lab.ipynb": "{}"}),
            "damaged": ("40?", {"sum.py": CARELESS, "final.zip": "PK"}),
            "picture": ("0?", {"sum.py": "", "screen.pdf": "%PDF-1.4"}),
            "document": ("0?", {"report.pdf": "%PDF-1.4"}),
            "backup": ("0?", {"sum.py.bak": WRONG}),
            "text": ("40", {"sum.txt": CARELESS}),
            "packed": ("0", {"lab": zipped({"sum.py": WRONG})}),
            "quoted": ("0?", {"sum.py": WRONG, "README.md": f"Mine:\n```python\n{RIGHT}```\n"}),
            "written": ("0?", {"sum.py": WRONG, "answers.docx": "PK"}),
            "reported": ("0", {"sum.py": WRONG, "report.docx": "PK", "sum.exe": "MZ\0"}),
            "package": ("100", {"sum/__init__.py": RIGHT}),
            "many": ("40?", {"sum.py": CARELESS, **drafts}),
            "worse": ("60", {"sum.py": SUBTLE, "sum_old.py": CARELESS, "sum.py~": WRONG}),
            "report": ("40", {"sum.py": CARELESS, "sum.pdf": "%PDF-1.4", "in.txt": "1 2"}),
            "full": ("100", {"sum.py": RIGHT, "lab.ipynb": "{}", **drafts}),
        },
    )
    assert "'sum_final.py' was not graded for it, but would score 100" in room.notices("better")
    assert "not final" in (room.out / "students/better/feedback.html").read_text()


def test_files_that_are_named_for_another_problem(room):
    room.assign(["sum", "product"])
    check(
        room,
        {
            "crossed": ("160", {"sum.py": PRODUCT, "product.py": SUBTLE}),
            "failing": ("120?", {"sum.py": PRODUCT, "product.py": CARELESS}),
            "lucky": ("120?", {"sum.py": PRODUCT}),
            "tidy": ("40", {"sum.py": CARELESS, "product.py": program("product", "wrong")}),
            "one": ("100", {"sum.py": RIGHT}),
        },
    )


def test_a_module_may_have_been_corrected_in_another_file(room):
    main, good = Program("sum", "right", "py").texts("calc")
    good, bad = good["calc.py"], Program("sum", "subtle", "py").texts("calc")[1]["calc.py"]
    c_main, c_parts = Program("sum", "right", "c").texts("calc")
    both = {"done/calc.py": good, "done/b.py": ""}
    header = {"calc.h.txt": c_parts["calc.h"], "calc.c": c_parts["calc.c"]}
    check(
        room,
        {
            "copy": ("60?", {"sum.py": main, "calc.py": bad, "calc (1).py": good}),
            "renamed": ("60?", {"sum.py": main, "calc.py": bad, "fixed.py": good}),
            "text": ("60?", {"sum.py": main, "calc.py": bad, "fixed.txt": good}),
            "same": ("60", {"sum.py": main, "calc.py": bad, "old/calc.py": bad + "\n"}),
            "both": ("0?", {"sum.py": "import b\n" + main, "calc.py": "", "b.py": "1 / 0", **both}),
            "twice": ("100", {"sum.py": main, "calc (1)-1.py": good}),
            "root": ("0?", {"src/sum.py": main, "calc.py": good}),
            "packed": ("100", {"sum.py": main, "lib.zip": zipped({"calc.py": good})}),
            "header": ("100", {"sum.c": c_main, **header}),
        },
    )


def test_a_provided_driver_runs_the_file_that_is_graded(room):
    main, good = Program("sum", "right", "py").texts("calc")
    good, starter = good["calc.py"], "def solve(a, b):\n    pass\n"
    driver = "import sys\n" + main
    room.gauntlet.write("sum/main.py", driver)
    with (room.gauntlet.folder / "sum/gauntlet.yaml").open("a") as problem:
        problem.write("provide: {python: main.py}\n")
    room.assign(choices=[{"student": "chosen", "problem": "sum", "file": "mine/calc.py"}])
    check(
        room,
        {
            "final": ("100", {"calc.py": starter, "calc_final.py": good}),
            "chosen": ("100", {"calc.py": starter, "mine/calc.py": good}),
            "lone": ("100", {"Answer.py": good}),
            "kept": ("100", {"calc.py": good, "lab/calc.py": starter, "lab/main.py": driver}),
            "edited": ("0?", {"calc.py": starter, "main.py": RIGHT}),
        },
    )


def test_a_main_of_the_students_gives_way_to_a_provided_driver(room):
    driver, parts = Program("sum", "right", "c").texts("calc")
    room.gauntlet.write("sum/driver.c", driver)
    room.gauntlet.write("sum/calc.h", parts["calc.h"])
    with (room.gauntlet.folder / "sum/gauntlet.yaml").open("a") as problem:
        problem.write("provide: [driver.c, calc.h]\n")
    starter = {
        "starter/driver.c": driver,
        "starter/calc.c": "int solve(int a, int b) { return 0; }",
    }
    check(
        room,
        {
            "tested": ("100", {**parts, "test_calc.c": "int main() { return solve(1, 2); }"}),
            "hello": ("100", {**parts, "main.c": "int main() { return 0; }"}),
            "renamed": ("100", {**parts, "Source.c": driver.replace("\n", "\r\n")}),
            "kept": ("100", parts | starter),
        },
    )


def test_crossed_files_for_an_easy_and_a_hard_version(room):
    room.gauntlet.plain_problem([("3 4\n", "7\n"), ("1 1\n", "2\n")], "easy")
    room.assign(["easy", "sum"])
    check(
        room,
        {
            "crossed": ("160?", {"easy.py": RIGHT, "sum.py": SUBTLE}),
            "tidy": ("100", {"easy.py": WRONG, "sum.py": RIGHT}),
        },
    )


def test_hidden_cases_never_choose_a_file(room):
    hidden = room.gauntlet.folder / "sum/gauntlet.yaml"
    text = hidden.read_text().replace("name: sample\n", "name: first\n")
    hidden.write_text(text.replace("reveal: cases", "reveal: verdicts"))
    check(room, {"ann": ("0?", {"sum.py": WRONG, "b.py": RIGHT})})


def test_a_choice_wins_and_may_name_any_file(room):
    names = {"ann": "sum.py", "bob": ".vscode/a.py", "cy": "notes.txt"}
    room.assign(choices=[{"student": s, "problem": "sum", "file": f} for s, f in names.items()])
    check(room, {s: ("40", {name: CARELESS, "b.py": RIGHT}) for s, name in names.items()})


def test_the_counted_attempt_wins_unless_a_later_one_cannot_be_read(room):
    later = {"ann": ("sum.py", WRONG), "bob": ("sum.zip", "PK"), "cy": ("a.pdf", "%PDF-1.4")}
    later["di"] = ("plot.py", "print(1)")
    for student, (name, text) in later.items():
        start = f"Lab_{student}_attempt_2026-03-0"
        room.hand_in({f"{start}1-09-00-00_sum.py": RIGHT, f"{start}2-09-00-00_{name}": text})
    main, helpers = Program("sum", "right", "py").texts("calc")
    start = "Lab_ed_attempt_2026-03-0{}-09-00-00_"
    room.hand_in({start.format(day) + "sum.py": main for day in (1, 2)})
    room.hand_in({start.format(1) + "calc.py": helpers["calc.py"]})
    assert outcomes(room, {}) == {"ed": "0?", "ann": "0", "bob": "100?", "cy": "100", "di": "0?"}
    uses = [(file["attempt"], file["use"]) for file in room.student("ann")["files"]]
    assert uses == [(1, "left out"), (2, "graded")]


def test_the_report_accounts_for_every_file(room):
    main, helpers = Program("sum", "right", "py").texts("calc")
    files = {"sum.py": "", "mine.py": main, "a.pdf": "%PDF", ".idea/a.xml": "", "b.zip": "PK"}
    outcomes(room, {"ann": files | helpers})
    listed = {file.pop("name"): file for file in room.student("ann")["files"]}
    assert "cannot be unpacked" in listed.pop("b.zip")["reason"]
    assert listed == {
        "mine.py": {"use": "graded", "problem": "sum"},
        "calc.py": {"use": "used", "problem": "sum"},
        "sum.py": {"use": "left out", "reason": "fails the samples"},
        "a.pdf": {"use": "left out", "reason": "is needed by no graded program"},
        ".idea/": {"use": "left out", "reason": "is litter of a system, an editor or a build"},
    }


def test_canvas_copies_keep_their_first_names(room):
    copy = "-3f2b8e0c-5a41-4c7d-9b1e-72d0a6c4e915"
    main, helpers = Program("sum", "right", "py").texts("calc")
    room.hand_in({f"ann_1_91_sum{copy}.py": main, f"ann_1_92_calc{copy}.py": helpers["calc.py"]})
    source = Program("sum", "right", "c").texts()[0].replace("int a, b;", "NUMBER a, b;")
    rules = "sum: sum.c\n\tgcc -DNUMBER=int -o sum sum.c\n"
    room.hand_in({"bob_2_93_sum-1.c": source, "bob_2_94_Makefile-1": rules})
    assert outcomes(room, {}) == {"ann": "100", "bob": "100"}


CHANGES = {
    "moved": lambda folder: folder.rename(folder.with_name("moved")),
    "edited": lambda folder: (folder / "c/sum.py").write_text(WRONG),
    "added": lambda folder: (folder / "late").mkdir(),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_download_that_changes_during_a_run_keeps_the_earlier_scores(room, change):
    slow = "import time\ntime.sleep(0.15)\n" + RIGHT
    outcomes(room, {"a": {"sum.py": RIGHT}, "b": {"sum.py": RIGHT}, "c": {"sum.py": RIGHT}})
    room.hand_in({"b/sum.py": slow})
    first = room.out / "students/a/report.yaml"
    first.unlink()
    command = [room.gauntlet.binary, *room.command("--jobs", "1", "--rerun", "--no-explain")]
    with subprocess.Popen(
        command, cwd=room.gauntlet.folder, env=room.gauntlet.environment()
    ) as grading:
        while not first.exists() and grading.poll() is None:
            time.sleep(0.01)
        CHANGES[change](room.gauntlet.folder / "class")
    assert grading.returncode == 3
    assert room.column() == dict.fromkeys("abc", "100")
    assert "the download changed during the run" in room.notices("c")


def test_a_download_that_goes_while_a_run_waits_keeps_them_too(room):
    outcomes(room, {"a": {"sum.py": RIGHT}, "b": {"sum.py": RIGHT}})
    command = [room.gauntlet.binary, *room.command("--no-explain")]
    options = {"cwd": room.gauntlet.folder, "env": room.gauntlet.environment()}
    lock = (room.out / ".lock").open()
    fcntl.flock(lock, fcntl.LOCK_EX)
    with subprocess.Popen(command, stderr=subprocess.PIPE, **options) as grading, lock:
        assert b"wait" in grading.stderr.readline().lower()
        CHANGES["moved"](room.gauntlet.folder / "class")
        lock.close()
        grading.communicate()
    assert (grading.returncode, room.column()) == (3, {"a": "100", "b": "100"})


def test_a_cache_among_the_submissions_is_no_student_and_no_change(room):
    room.gauntlet.cache = room.gauntlet.folder / "class/cache"
    assert outcomes(room, {"a": {"sum.py": RIGHT}, "b": {"sum.py": WRONG}}) == {
        "a": "100",
        "b": "0",
    }
