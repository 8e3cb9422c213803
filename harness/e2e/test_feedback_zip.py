"""feedback.zip, as Moodle and Canvas would hand it out. Every student is made up."""

import re
import zipfile

import pytest
from classroom import Classroom, zipped

from support import needs

pytestmark = needs("python3")

RIGHT = "print(sum(map(int, input().split())))\n"
WRONG = "print(0)\n"
WORKSHEET = "Identifier,Full name,Group,Grade,Maximum Grade,Last modified (submission),Last modified (grade)\n"


@pytest.fixture
def room(gauntlet):
    return Classroom(gauntlet)


def moodle_receiver(name, numbers):
    """Moodle skips hidden files. It looks for a part of the path that has one of the assignment's
    numbers after its first underscore, and then the kind and the name of a plugin."""
    parts = name.split("/")
    for part in [] if parts[-1][0] in ".~" else parts:
        match = re.match(r"[^_]*_(\d+)_assign(submission|feedback)_file(_|$)", part)
        if match and int(match[1]) in numbers:
            return int(match[1])
    return None


def canvas_receiver(name, attachments):
    """Canvas reads the first two numbers as a user and an attachment, or the two words after
    "anon". The attachment must be in that user's present submission."""
    words = [word for word in name.split("/")[-1].split("_") if word != "LATE"]
    ids = words[1:3] if words[0] == "anon" else [word for word in words if word.isdigit()][:2]
    is_taken = len(ids) == 2 and ids[1] in attachments.get(ids[0], ())
    return ids[0] if is_taken and not words[-1].startswith("link") else None


def pages(room, folder="out"):
    """The id of the student whose page each entry is. The zip must hold all pages, and no more."""
    out = room.gauntlet.folder / folder
    owners = {page.read_bytes(): page.parent.name for page in out.glob("students/*/feedback.html")}
    with zipfile.ZipFile(out / "feedback.zip") as archive:
        found = {name: owners[archive.read(name)] for name in archive.namelist()}
        assert len(archive.namelist()) == len(found) == len(owners)
    return found


def delivered(room, receiver, known):
    """For each receiver in the LMS, whose page they get. Nobody may get two."""
    pairs = [(receiver(name, known), owner) for name, owner in pages(room).items()]
    pairs = [pair for pair in pairs if pair[0] is not None]
    assert len(dict(pairs)) == len(pairs)
    return dict(pairs)


def test_canvas_takes_each_page_for_the_latest_attachment(room):
    first = {
        "liwei_11_901_sum.py": RIGHT,
        "liwei_12_902_sum.py": WRONG,
        "team_7_130_903_sum.py": RIGHT,
        "张三_15_text.html": "hello",
        "oakbo_16_906_sum.py": WRONG,
    }
    room.gauntlet.write("first.zip", zipped(first))
    room.gauntlet.write("later.zip", zipped({"oakbo_LATE_16_950_sum-1.py": RIGHT}))
    room.gauntlet.write("mail/x_11_901_y/sum.py", RIGHT)
    done = room.gauntlet.run("grade", "later.zip", "mail", *room.command(source="first.zip")[1:])
    attachments = {"11": ["901"], "12": ["902"], "130": ["903"], "16": ["950"]}
    assert delivered(room, canvas_receiver, attachments) == {
        "11": "liwei_11",
        "12": "liwei_12",
        "130": "team_7",
        "16": "oakbo",
    }
    assert "Re-Upload Submissions" in done.stdout
    assert "Canvas cannot take 2 pages, in by-hand/: 张三, x_11_901_y" in done.stdout
    unsettled = [row for row in room.table() if "unsettled" in row["remarks"]]
    assert f"It holds {len(unsettled)} page" in done.stdout
    assert "not final" in (room.out / "students/x_11_901_y/feedback.html").read_text()


@pytest.mark.unsanitized
def test_canvas_with_anonymous_marking_or_another_students_account(room):
    room.grade_zip({"LATE_anon_aB3x9_77_sum.py": RIGHT, "anon_12345_78_sum.py": WRONG})
    got = delivered(room, canvas_receiver, {"aB3x9": ["77"], "12345": ["78"]})
    assert got == {"aB3x9": "anon_aB3x9", "12345": "anon_12345"}

    (room.out / "students").rename(room.gauntlet.folder / "earlier")
    rows = ["Student,ID,SIS User ID,Section", '"Ash, Ann",11,a,A', '"Oak, Bo",12,b,A', "Cy,13,c,A"]
    room.gauntlet.write("canvas.csv", "\n".join(rows))
    room.assign(roster="canvas.csv", identities={"ashann": "b"})
    room.grade_zip({"ashann_11_901_sum.py": RIGHT, "cy_13_903_sum.py": WRONG})
    assert delivered(room, canvas_receiver, {"11": ["901"], "13": ["903"]}) == {"13": "c"}


@pytest.mark.unsanitized
@pytest.mark.parametrize("joint", ["/", "_"])
def test_moodle_takes_a_page_for_everyone_on_the_worksheet(room, joint):
    names = {1: "Li Wei", 2: "Li Wei", 3: ". Zoë", 4: "No_5_Work/At All", 5: ""}
    rows = [f"Participant {number},{name},,,10.00,-,-\n" for number, name in names.items()]
    room.gauntlet.write("sheet.csv", WORKSHEET + "".join(rows))
    sent = ["Li Wei_1", "Li Wei_2", ". Zoë_3", "Participant_5"]
    files = {f"{who}_assignsubmission_file{joint}sum.py": RIGHT for who in sent}
    done = room.grade_zip(files, "--roster", "sheet.csv")
    assert delivered(room, moodle_receiver, names) == {n: f"Participant {n}" for n in names}
    assert "Upload multiple feedback files in a zip" in done.stdout
    assert "cannot take" not in done.stdout and "not final" not in done.stdout


@pytest.mark.unsanitized
def test_a_moodle_team_gets_one_page_and_a_participants_number_is_no_teams(room):
    teams = {1: "Red", 2: "Red", 3: "Blue", 4: "Blue", 7: "Green"}
    rows = [
        f"Participant {n},Student {'ABCDEFGH'[n]},{team},,10.00,-,-\n" for n, team in teams.items()
    ]
    room.gauntlet.write("sheet.csv", WORKSHEET + "".join(rows))
    override = {"student": "Participant 4", "score": 5, "reason": "Did no work."}
    room.assign(roster="sheet.csv", overrides=[override])
    done = room.grade_zip({f"{t}_assignsubmission_file/sum.py": RIGHT for t in ("Red_7", "Blue_8")})
    assert delivered(room, moodle_receiver, {7, 8, 9}) == {7: "Participant 1"}
    assert "in by-hand/: Participant 3, Participant 4, Participant 7" in done.stdout

    # Equal totals do not make one member's reason the other's.
    adjustments = [
        {"student": f"Participant {n}", "points": -5, "reason": f"Why {n}"} for n in (1, 2)
    ]
    room.assign(roster="sheet.csv", adjustments=adjustments)
    room.grade(source="download.zip")
    assert delivered(room, moodle_receiver, {7, 8, 9}) == {8: "Participant 3"}


def test_a_personal_page_does_not_go_to_a_team_that_only_canvas_knows(room):
    names = {101: "Ash, Ann", 102: "Oak, Bo", 103: "Elm, Cy", 104: "Fir, Di", 105: "Gum, Ed"}
    rows = "".join(f'"{name}",{n},s{n},l{n},A\n' for n, name in names.items())
    room.gauntlet.write("book.csv", "Student,ID,SIS User ID,SIS Login ID,Section\n" + rows)
    room.gauntlet.write(
        "marks.csv", "id,style,comment\ns101,1,Hers\ns102,2,His\ns103,1,\ns105,1,\n"
    )
    adjustment = {"student": "s103", "points": -30, "reason": "Took no part."}
    room.assign(roster="book.csv", marks={"items": {"style": 2}}, adjustments=[adjustment])
    room.grade_zip(
        {f"{team}_sum.py": RIGHT for team in ("red_101_901", "blue_103_902", "green_105_903")}
    )
    assert [name for name in pages(room) if "/" not in name] == ["green_105_903_feedback.html"]
    assert "own marks and adjustments are not uploaded" in room.notices("s102")


def test_the_zip_is_the_same_after_a_merge_and_only_a_whole_class_has_one(room):
    folder = room.gauntlet.folder
    room.hand_in({"0412/sum.py": RIGHT, "0413/sum.py": WRONG, "a_1_2_b/sum.py": RIGHT})
    room.grade()
    assert pages(room) == {f"{one}.html": one for one in ("0412", "0413", "a_1_2_b")}

    room.gauntlet.write("a.zip", zipped({"ann_11_901_sum.py": RIGHT, "bo_12_902_sum.py": WRONG}))
    room.grade(source="a.zip", out="whole")
    whole = folder / "whole/feedback.zip"
    packed, written = whole.read_bytes(), whole.stat().st_mtime_ns
    room.grade("--rerun", source="a.zip", out="whole")
    room.grade("--case", "1", source="a.zip", out="whole")
    assert (
        whole.stat().st_mtime_ns == written and not (folder / "whole/partial/feedback.zip").exists()
    )

    room.gauntlet.write("s1/feedback.zip", packed)
    room.gauntlet.write("s2/feedback.zip", "The teacher's own.")
    for shard in "12":
        assert (
            "Hand back"
            not in room.grade("--shard", f"{shard}/2", source="a.zip", out=f"s{shard}").stdout
        )
    assert not (folder / "s1/feedback.zip").exists() and (folder / "s2/feedback.zip").exists()
    room.gauntlet.run("merge", "s1", "s2", "--out", "merged", env={"TZ": "Asia/Tokyo"})
    assert (folder / "merged/feedback.zip").read_bytes() == packed

    with zipfile.ZipFile(whole, "a") as archive:
        archive.writestr("notes.txt", "Added by the teacher.")
    assert "not an earlier feedback zip" in room.grade(source="a.zip", out="whole", expect=2).stderr
