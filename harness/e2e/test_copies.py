"""Finding similar programs. Every student is made up."""

import random
import re
import shutil
from contextlib import closing

import pytest
from browser import Browser
from classroom import Classroom

pytestmark = pytest.mark.unsanitized


def lines(seed, count=15):
    """Statements that no other seed gives."""
    choose = random.Random(seed).choice

    def term():
        return choose([choose("abc"), f"abs({choose('abc')})", str(choose(range(99)))])

    return "".join(
        f"    {choose('abc')} = ({term()} {choose('+-*&|^')} {term()}) {choose('%&|^')} 7\n"
        for _ in range(count)
    )


STARTER = f"def given(a, b, c):\n{lines(0, 40)}    return 0\n"


def program(seed, printed="x + y"):
    return (
        f"{STARTER}def mine(a, b, c):\n{lines(seed)}    return 0\n"
        f"x, y = map(int, input().split())\nprint({printed} + mine(1, 2, 3) + given(1, 2, 3))\n"
    )


def disguised(text):
    given, mine, rest = re.split(r"^(?=def mine|x, y)", text, flags=re.M)
    renamed = re.sub(r"\b([abc])\b", r"my_\1", mine).replace("    ", "\t")
    return f"# </li><script>alert(1)</script>\n{renamed}\n{given}{rest}".replace("mine", "work")


@pytest.fixture
def room(gauntlet):
    gauntlet.write("adding/starter/adding.py", STARTER)
    gauntlet.write(
        "adding/gauntlet.yaml",
        "format: gauntlet-problem/1\nname: adding\nstarter: starter/\n"
        'groups: [{name: all, points: 10, cases: [{name: one, text: "1 2\\n", expect: "3\\n"}]}]\n',
    )
    made = Classroom(gauntlet)
    made.assign(["./adding"])
    return made


def similar(room):
    rows = room.table("similar.csv")
    assert list(rows[0]) == ["problem", "student_a", "student_b", "similarity"]
    return {(row["student_a"], row["student_b"]): float(row["similarity"]) for row in rows}


def test_a_disguised_copy_is_shown_to_the_teacher_alone_also_after_merge(room, tmp_path):
    wrong = program(1, "x * 4321")
    others = {"cy/adding.py": program(2), "di/adding.py": program(3), "ed/adding.py": STARTER}
    room.hand_in({"ann/adding.py": wrong, "bob/adding.py": disguised(wrong), **others})
    assert "#copies (1 pair to look at)" in room.grade().stdout
    first, *rest = similar(room).items()
    assert first == (("ann", "bob"), 1)
    assert all(value < 0.5 and "ed" not in pair for pair, value in rest)
    for file in room.out.glob("students/ann/*"):
        assert file.name == "review.html" or "bob" not in file.read_text()
    assert (room.out / "similar/starter/adding/adding.py").read_text() == STARTER

    with closing(Browser(tmp_path / "profile")) as browser:
        browser.open(room.out / "index.html")
        [listed] = browser.texts("#copies .pair")
        assert "ann and bob" in listed
        page = room.out / browser.run("document.querySelector('.pair > a').getAttribute('href')")
        for width in (1280, 360):
            browser.open(page, width)
            assert browser.run("document.documentElement.scrollWidth") <= width
        assert browser.texts("#outputs td") == ["all/one", "4321", "none"]
        marked = browser.texts(".sides .card:first-child .marked")
        assert marked == wrong.removeprefix(STARTER).splitlines()
        assert browser.run("document.scripts.length") == 1
        browser.run("document.querySelector('#passages a').click()")
        assert browser.run("document.querySelector('.pane').scrollTop") > 500

    for index in (1, 2):
        room.grade("--shard", f"{index}/2", out=f"part{index}")
    assert not (tmp_path / "part1/similar.csv").exists()
    shutil.move(tmp_path / "adding", tmp_path / "away")
    room.gauntlet.run("merge", "part1", "part2", "--out", "merged")
    for file in (room.out / "similar.csv", page):
        assert (tmp_path / "merged" / file.relative_to(room.out)).read_bytes() == file.read_bytes()

    shutil.move(tmp_path / "away", tmp_path / "adding")
    room.hand_in({"bob/adding.py": program(4)})
    (tmp_path / "class/ann").rename(tmp_path / "class/anna")
    (room.out / "sources/adding/web").mkdir()
    room.grade()
    assert not page.exists()
    kept = {path.name for path in room.out.glob("sources/adding/*")}
    assert kept == {"anna", "bob", "cy", "di", "ed", "web"}


def test_teams_and_earlier_classes(room, tmp_path):
    room.hand_in({"old/adding.py": program(1), "cy/adding.py": program(2)})
    room.grade(out="2025/graded")
    shutil.copytree(tmp_path / "2025", tmp_path / "2024", ignore=shutil.ignore_patterns("sources"))
    shutil.rmtree(tmp_path / "class")
    secret = tmp_path / "2025/graded/sources/adding/old/adding.py"
    room.hand_in(
        {
            "Red/adding.py": disguised(program(1)),
            "cy/adding.py": program(2),
            "di/adding.py": f"exec(open({str(secret)!r}).read())",
        }
    )
    room.gauntlet.write("roster.csv", "id,team\nann,Red\nbob,Red\ncy,Blue\ndi,Blue\n")
    room.assign(["./adding"], roster="roster.csv", earlier=["2025/graded/", "2024/graded", "none"])
    room.grade()
    assert room.column() == {"ann": "10", "bob": "10", "cy": "10", "di": "0"}
    assert {pair for pair, value in similar(room).items() if value > 0.5} == {
        ("ann", "2025/graded/old"),
        ("bob", "2025/graded/old"),
        ("cy", "2025/graded/cy"),
    }
    course = room.report()["class"]
    pairs = course["likeness"][0]["pairs"]
    assert [(pair["students_a"], "same_student" in pair) for pair in pairs] == [
        (["ann", "bob"], False),
        (["cy"], True),
    ]
    assert 'class="identical"' not in (room.out / "index.html").read_text()
    old, missing = (notice["text"] for notice in course["notices"])
    assert "has no sources/" in old
    assert "does not exist" in missing


def test_teammates_on_moodle_are_no_pair_but_a_tutorial_group_is(room):
    people = {"Ann Ash": "Red-", "Bob Bay": "Red-", "Cy Cox": "", "Di Day": ""}
    rows = "".join(
        f"Participant {number},{name},Submitted,{'Red' if team else 'Blue'},,10.00,-,-\n"
        for number, (name, team) in enumerate(people.items(), 1)
    )
    titles = "Identifier,Full name,Status,Group,Grade,Maximum Grade"
    times = "Last modified (submission),Last modified (grade)"
    room.gauntlet.write("roster.csv", f"{titles},{times}\n{rows}")
    files = {
        f"{team}{name}_{number}_assignsubmission_file/adding.py": program(team)
        for number, (name, team) in enumerate(people.items(), 1)
    }
    room.grade_zip(files, "--roster", "roster.csv")
    names = room.column("name")
    close = [(names[a], names[b]) for (a, b), value in similar(room).items() if value > 0.5]
    assert close == [("Cy Cox", "Di Day")]


def test_a_small_task_is_reported_as_that(room):
    answer = "a, b = map(int, input().split())\nprint(a + b)\n"
    room.hand_in({f"{name}/adding.py": answer.replace("b", name) for name in "pqr"})
    assert "no pair to look at" in room.grade().stdout
    assert "This task is so small" in (room.out / "index.html").read_text()
    assert not list(room.out.glob("similar/*.html"))


def test_a_failed_comparison_loses_no_grade_and_no_file(room):
    room.hand_in({"ann/adding.py": program(1), "bob/adding.py": program(1)})
    room.grade()
    [page] = room.out.glob("similar/*.html")
    page.write_text("my notes")
    assert "could not be compared" in room.grade().stdout
    assert room.column() == {"ann": "10", "bob": "10"}
    assert page.read_text() == "my notes"
    assert not (room.out / "similar.csv").exists()
    room.gauntlet.write("mine/similar/starter/notes.txt", "mine")
    room.grade(out="mine", expect=2)
