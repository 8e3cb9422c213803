"""Whose work a submission is, and what the file to upload may say about it."""

import pytest
from classroom import DEADLINE, PRODUCT, RIGHT, WRONG, Classroom, zipped

CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,sum (5501)\n    Points Possible,,,,,10.00\n"
    '"Alder, Rin",412,s1,ralder,A,\n"Birch, Zoe",413,s2,zbirch,A,0.00\n'
    '"Cedar, Omar",414,s3,ocedar,A,\n"Elm, Tomas",415,s4,telm,A,\n'
)


@pytest.fixture
def room(gauntlet):
    return Classroom(gauntlet)


def grade(room, files, roster):
    room.gauntlet.write("roster.csv", roster)
    return room.grade_zip(files, "--roster", "roster.csv")


def settled(room):
    """Each total, or None for a student who is unsettled."""
    students = room.report()["class"]["students"]
    return {one["id"]: None if one.get("unsettled") else one["total"] for one in students}


def test_the_upload_for_canvas_teams_has_only_one_member_of_each(room):
    grade(room, {"1_412_9001_sum.c": RIGHT, "2_414_9002_sum.c": WRONG}, CANVAS)
    assert settled(room) == {"s1": 100, "s2": None, "s3": 0, "s4": None}
    upload = {row["ID"]: row["sum (5501)"] for row in room.table("canvas-import.csv")}
    assert upload == {"": "10.00", "412": "10", "414": "0"}
    room.assign(overrides=[{"student": "s2", "score": 0, "reason": "Did not take part."}])
    room.grade("--roster", "roster.csv", source="download.zip")
    assert [row["ID"] for row in room.table("canvas-import.csv")] == list(upload)
    room.gauntlet.run("report", "out/report.yaml", "--format", "canvas", "--out", "again.csv")
    again = room.gauntlet.folder / "again.csv"
    assert again.read_bytes() == (room.out / "canvas-import.csv").read_bytes()


def test_a_canvas_quiz_with_two_questions(room):
    room.assign(["sum", "product"])
    files = {"alder_rin412_question_71_91_main.c": RIGHT}
    grade(room, files | {"alder_rin412_question_72_92_main.c": PRODUCT}, CANVAS)
    assert settled(room) == {"s1": 200, "s2": 0, "s3": 0, "s4": 0}


def test_a_second_late_penalty_is_pointed_out(room):
    room.assign(late={"percent": 10})
    assert "second penalty" in grade(room, {"alderrin_LATE_412_91_sum.c": RIGHT}, CANVAS).stdout
    assert "second penalty" not in grade(room, {"alderrin_412_91_sum.c": RIGHT}, CANVAS).stdout


def test_moodle_teams_whose_names_differ_in_punctuation(room):
    teams = ["Team 1.11", "Team 11.1", "C++", "C#"]
    sheet = "Identifier,Full name,Group,Grade,Maximum grade,Last modified (grade)\n"
    sheet += "".join(f"P {n},Name {n},{team},,10,-\n" for n, team in enumerate(teams, 1))
    work = {"Team 1.11_2": RIGHT, "Team 11.1_1": WRONG, "C#_3": RIGHT}
    done = grade(
        room, {f"{n}_assignsubmission_file/sum.c": text for n, text in work.items()}, sheet
    )
    assert settled(room) == {"P 1": 100, "P 2": 0, "P 3": 0, "P 4": 100}
    assert "second import" in done.stdout


def test_blackboard_in_chinese_with_its_receipts(room):
    room.assign(**DEADLINE)
    first, last = (f"实验_r_al_尝试_2026-03-0{day}-09-00-00" for day in (3, 5))
    receipt = f"名称：陈杉 (r_al)\n文件：\n\t原始文件名：sum.c\n\t文件名：{last}_c7f3\n"  # noqa: RUF001
    room.grade_zip({f"{first}_sum.c": WRONG, f"{last}_c7f3": RIGHT, f"{last}.txt": receipt})
    assert (settled(room), room.column("name")) == ({"r_al": 90}, {"r_al": "陈杉"})


def test_brightspace_with_ids_and_a_time_that_cannot_be_read(room):
    room.assign(**DEADLINE)
    roster = "OrgDefinedId,Username,Name\n#01,#li1,Li Wei\n#02,#li2,Li Wei\n#03,#al,Al Fir\n"
    files = {
        "41-9 - li1 Li Wei - Mar 4, 2026 908 AM/sum.c": RIGHT,
        "42-9 - 02 - Li Wei- 3 March, 2026 908 AM - sum.c": WRONG,
        "42-9 - 02 - Li Wei- 5 March, 2026 908 AM - sum.c": RIGHT,
        "43-9 - Al Fir - 9 maaliskuuta 2026 0908/sum.c": RIGHT,
    }
    grade(room, files, roster)
    assert settled(room) == {"01": 100, "02": 90, "03": None}


def test_an_archive_for_each_section(room):
    files = {
        "Section A.zip": zipped({"ann/sum.c": RIGHT, "bob/sum.c": WRONG}),
        "Section B.zip": zipped({"cy_sum.c": RIGHT}),
    }
    grade(room, files, "id,group\nann,Section A\nbob,Section A\ncy,Section B\ndi,Section B\n")
    assert settled(room) == {"ann": 100, "bob": 0, "cy": 100, "di": 0}


def test_identities_say_that_a_folder_is_a_teams(room):
    room.assign(["sum", "product"])
    files = {"Red/ann/sum.c": RIGHT, "Red/bob/product.c": PRODUCT, "Blue/sum.c": RIGHT}
    roster = "id,group\nann,Red\nbob,Red\ncy,Blue\n"
    grade(room, files, roster)
    assert settled(room) == {"ann": None, "bob": None, "cy": 100}
    room.assign(["sum", "product"], identities={"Red": "Red"})
    grade(room, files, roster)
    assert settled(room) == {"ann": 200, "bob": 200, "cy": 100}


def test_a_program_without_an_owner_may_be_any_missing_one(room):
    room.assign(["sum", "product"])
    files = {"ann_sum.c": RIGHT, "bob_product.c": PRODUCT, "product.c": PRODUCT}
    done = grade(room, files, "id\nann\nbob\ncy\n")
    assert settled(room) == {"ann": None, "bob": 100, "cy": None}
    assert "'product.c' was not taken" in done.stdout


@pytest.mark.parametrize(
    "files",
    [
        {"ann/first.c": RIGHT, "ann/second.h": "", "ann/third.h": ""},
        {"Lab 2/ann/sum.c": RIGHT},
        {"Lab 2/ann_sum.c": RIGHT},
    ],
)
def test_the_only_student_is_known_from_the_roster(room, files):
    grade(room, files, "id,name\n1,Ann\n2,Bob\n")
    assert settled(room) == {"1": 100, "2": 0}


def test_a_hidden_folder_with_a_program_may_be_an_absent_students(room):
    done = grade(room, {"ann/sum.c": RIGHT, ".work/sum.c": RIGHT}, "id\nann\nbob\n")
    assert settled(room) == {"ann": 100, "bob": None}
    assert "'.work' was not taken" in done.stdout


PEOPLE = "id,name,team\n2021001,Ann Lee,Red\n2021002,Bob Ray,Red\n2021003,Cy Fox,Blue\n"


@pytest.mark.parametrize(
    ("files", "ann", "bob"),
    [
        (["Ann Lee_2021009/sum.c"], None, None),
        (["Red - Ann Lee/sum.c"], 100, None),
        (["2021001/sum.c", "late/2021001/sum.c"], None, None),
        (["late/2021001/sum.c"], 100, 0),
        (["2021001/sum.c", "2021001/Bob Ray/sum.c"], None, None),
        (["2021001/sum.c", "2021001/2021002_sum.c"], None, None),
        (["2021001/2021001_sum.c"], 100, 0),
    ],
)
def test_a_name_that_points_to_two_students_settles_neither(room, files, ann, bob):
    grade(room, dict.fromkeys([*files, "2021003/sum.c"], RIGHT), PEOPLE)
    assert [settled(room)[f"202100{number}"] for number in (1, 2, 3)] == [ann, bob, 100]


def test_namesakes_in_two_sections_are_told_apart_as_the_notice_says(room):
    files = {"Section A/Wei Li/sum.c": RIGHT, "Section B/Wei Li/sum.c": WRONG}
    grade(room, files, "id,name\ns1,Wei Li\ns2,Wei Li\n")
    assert "'Section B/Wei Li' may be theirs" in room.notices("s1")
    room.assign(identities={"Section A/Wei Li": "s1", "Section B/Wei Li": "s2"})
    room.grade("--roster", "roster.csv", source="download.zip")
    assert settled(room) == {"s1": 100, "s2": 0}


def test_blackboard_with_another_user_of_the_name_and_with_typed_text(room):
    start = "Lab_{}_attempt_2026-03-04-09-08-07"
    files = {
        start.format("wli7") + ".txt": "Name: Wei Li (wli7)",
        start.format("wli7") + "_sum.c": RIGHT,
        start.format("bo") + ".txt": "Name: Bo Wu (bo)\nSubmission Field:\n<p>print(3)</p>",
    }
    grade(room, files, "username,name\nwli2,Wei Li\nbo,Bo Wu\n")
    assert settled(room) == {"wli2": None, "bo": None, "wli7": None}


def test_an_override_for_the_named_member_is_not_uploaded_for_the_team(room):
    room.assign(overrides=[{"student": "s1", "score": 0, "reason": "Did not take part."}])
    grade(room, {"1_412_9001_sum.c": RIGHT, "2_414_9002_sum.c": RIGHT}, CANVAS)
    assert [row["ID"] for row in room.table("canvas-import.csv")] == ["", "414"]


def test_a_moodle_maximum_that_a_spreadsheet_rewrote_is_refused(room):
    titles = (
        "Identifier,Full name,Grade,Maximum Grade,Last modified (submission),Last modified (grade)"
    )
    room.gauntlet.write("roster.csv", f"{titles}\nParticipant 1,Ann,,1.00E+01,-,-\n")
    room.hand_in({"Ann_1_assignsubmission_file/sum.c": RIGHT})
    assert "1.00E+01" in room.grade("--roster", "roster.csv", expect=2).stderr
