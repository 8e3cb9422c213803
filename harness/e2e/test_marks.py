"""Marks and comments that the teacher gives by hand, and adjustments."""

import csv

import pytest
from classroom import DEADLINE, RIGHT, WRONG, Classroom

MARKS = {"file": "marks.csv", "items": {"style": 20, "report": 10}}


@pytest.fixture
def room(gauntlet):
    room = Classroom(gauntlet)
    room.hand_in({"0412/sum.c": RIGHT, "0413/sum.c": WRONG})
    room.assign(marks=MARKS)
    return room


def unsettled(room):
    return [one["id"] for one in room.report()["class"]["students"] if one.get("unsettled")]


def test_the_file_is_written_once_and_a_missing_mark_unsettles(room):
    file = room.gauntlet.folder / "marks.csv"
    room.grade("--dry-run")
    assert not file.exists()
    room.grade()
    assert file.read_text("utf-8-sig") == "id,style,report,comment\n0412,,,\n0413,,,\n"
    assert unsettled(room) == ["0412", "0413"]
    assert "not final" in (room.out / "students/0412/feedback.html").read_text()

    typed = "id,style,report,comment\n0412,15,0,Good\n0413,20,,\n"
    file.write_text(typed)
    room.hand_in({"0414/sum.c": RIGHT})
    room.grade()
    assert file.read_text() == typed
    assert unsettled(room) == ["0413", "0414"]
    assert room.notices("0413") == "No mark yet for report"
    first, second, _ = room.table()
    assert [first[key] for key in ("total", "max_total", "style", "report", "comment")] == [
        "115",
        "130",
        "15",
        "0",
        "Good",
    ]
    assert (second["report"], second["remarks"]) == ("", "unsettled; marks missing")


@pytest.mark.parametrize(
    "saved",
    [
        '\ufeffLab 3;;;\r\n;;;\r\nID;Report (10);STYLE;Comments\r\n413;0;0;\r\n412;10;7,5;"Gut; schön"\r\n'.encode(),
        'id\tstyle\treport\tcomment\n="0412"\t7.50\t1E1\tGut; schön\n0413\t0\t0\t\nleft\t\t\t\n'.encode(
            "utf-16"
        ),
        'id,style,report,comment,notes\n\'0412,"7,5", 10 ,Gut; schön,mine\n0413,0,0\n'.encode(
            "cp1252"
        ),
    ],
    ids=["semicolons", "tabs", "commas"],
)
def test_it_is_read_as_spreadsheets_save_it(room, saved):
    room.gauntlet.write("marks.csv", saved)
    room.grade()
    assert room.column() == {"0412": "117.5", "0413": "0"}
    assert (room.column("comment")["0412"], unsettled(room)) == ("Gut; schön", [])


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("0413,21,0,", "'21' for style is out of range"),
        ("0413,0,-1,", "'-1' for report is out of range"),
        ("0413,15/20,0,", "is not a number"),
        ("0431,1,1,", "no student has the id '0431'"),
        ("0413,1,1,#NAME?", "took the comment for a formula"),
        ("0412,1,1,", "has marks on line 2 already"),
        ("0413,7,5,10", "may be the decimals of a mark"),
        ("0413,7,5,10,fine", "more cells than the header"),
        ("4.13E+02,1,1,", "has shortened an id"),
    ],
)
def test_a_mistake_is_an_error_with_its_line(room, row, cause):
    room.gauntlet.write("marks.csv", f"id,style,report,comment\n0412,1,1,\n{row}\n")
    error = room.grade(expect=2).stderr
    assert "marks.csv:3" in error and cause in error
    assert not (room.out / "gradebook.csv").exists()


def test_a_name_checks_the_id_and_restores_a_shortened_one(room):
    room.gauntlet.write("roster.csv", "id,name\n0412,Ann\n0413,Ben Oak\n202600000414,Cat\n")
    room.assign(marks={"items": {"style": 20}}, roster="roster.csv")
    room.gauntlet.write("marks.csv", "id,style,comment,name\n2.026E+11,5,,Cat\n")
    room.grade()
    assert room.column()["202600000414"] == "5"
    room.gauntlet.write("marks.csv", 'id,style,comment,name\n0412,5,,"Oak, Ben"\n')
    assert "belong to different students" in room.grade(expect=2).stderr
    room.gauntlet.write("marks.csv", "id,comment\n")
    assert "there is no column 'style'" in room.grade(expect=2).stderr


@pytest.mark.parametrize("first", ["0412", "412"])
def test_a_number_that_fits_two_students_is_an_error(room, first):
    room.gauntlet.write(
        "roster.csv",
        "Student,ID,SIS User ID,Section\nAnn,71,0412,A\nBen,72,0413,A\nCat,413,0500,A\n",
    )
    room.assign(marks={"items": {"style": 20}}, roster="roster.csv")
    room.gauntlet.write("marks.csv", f"id,style\n{first},1\n413,5\n")
    error = room.grade(expect=2).stderr
    assert "marks.csv:3" in error and "more than one student has the id '413'" in error
    room.gauntlet.write("marks.csv", f"id,style,name\n{first},1,\n413,5,Ben\n")
    room.grade()
    assert room.column("style") == {"0412": "1", "0413": "5", "0500": ""}


def test_ids_that_differ_only_in_zeros_need_a_row_each(room):
    room.hand_in({"413/sum.c": RIGHT})
    room.gauntlet.write("marks.csv", "id,style,report\n0412,1,1\n413,5,1\n")
    assert "more than one student has the id '413'" in room.grade(expect=2).stderr
    room.gauntlet.write("marks.csv", "id,style,report\n0412,1,1\n413,5,1\n0413,7,1\n")
    room.grade()
    assert room.column("style") == {"0412": "1", "0413": "7", "413": "5"}


def test_lateness_reduces_marks_and_an_adjustment_keeps_the_penalty(room):
    room.hand_in({"0414/report.pdf": b"%PDF"})
    room.gauntlet.write("times.csv", "id,submitted\n0412,2026-03-06 08:00\n0414,2026-03-05 08:00\n")
    room.gauntlet.write("marks.csv", "id,style,report\n0412,20,5\n0413,2,0\n0414,0,10\n")
    adjustments = [
        {"student": "0412", "points": -5, "reason": "No name."},
        {"student": "0412", "points": 1.5, "reason": "Found a typo."},
        {"student": "0413", "points": -5, "reason": "No name."},
    ]
    room.assign(marks=MARKS, **DEADLINE, times="times.csv", adjustments=adjustments)
    room.grade()
    assert room.column() == {"0412": "96.5", "0413": "0", "0414": "9"}
    first = room.table()[0]
    assert [first[key] for key in ("raw_total", "penalty", "style", "adjustment")] == [
        "125",
        "25",
        "16",
        "-3.5",
    ]

    room.hand_in({"0413/sum.c": RIGHT})
    room.grade()
    assert room.column()["0413"] == "97"


def test_a_raw_score_that_moves_under_an_override_is_reported(room):
    overrides = [
        {"student": "0412", "score": 50, "reason": "Oral."},
        {"student": "0413", "problem": "sum", "score": 70, "reason": "One sign."},
    ]
    room.assign(overrides=overrides)
    room.grade()
    room.hand_in({"0412/sum.c": WRONG, "0413/sum.c": RIGHT})
    printed = room.grade().stdout
    assert "0412, total: 100 -> 0 (the raw score; the override of 50 still counts)" in printed
    assert "0413, sum: 0 -> 100 (the raw score; the override of 70 still counts)" in printed
    assert room.column() == {"0412": "50", "0413": "70"}


def test_moodle_gets_scaled_totals_and_comments_as_text(gauntlet):
    room = Classroom(gauntlet)
    names = {71: "Ann", 72: "Ben", 73: "Cat"}
    gauntlet.write(
        "sheet.csv",
        "Identifier,Full name,ID number,Grade,Maximum Grade,Last modified (submission),"
        "Last modified (grade),Feedback comments\n"
        + "".join(f"Participant {n},{name},s{n},,13.00,-,-,old\n" for n, name in names.items()),
    )
    with (gauntlet.folder / "marks.csv").open("w", newline="") as file:
        csv.writer(file).writerows(
            [
                ["id", "style", "report", "comment"],
                ["s71", 10, 10, "- i<n & j\nsecond line"],
                ["s72", 0, 0, ""],
                ["s73", 5, "", "unfinished"],
            ]
        )
    room.assign(marks=MARKS, roster="sheet.csv")
    room.grade_zip({f"{name}_{n}_assignsubmission_file/sum.c": RIGHT for n, name in names.items()})
    assert [
        (row["Grade"], row["Feedback comments"]) for row in room.table("moodle-import.csv")
    ] == [
        ("12", "<p>- i&lt;n &amp; j<br>second line</p>"),
        ("10", "old"),
        ("", "old"),
    ]


def test_shards_must_have_read_the_same_marks(room):
    room.grade("--shard", "1/2", out="one")
    room.grade("--shard", "2/2", out="two")
    room.gauntlet.run("merge", "one", "two", "--out", "out")
    assert unsettled(room) == ["0412", "0413"]
    room.gauntlet.write("marks.csv", "id,style,report\n0412,1,2\n0413,3,4\n")
    room.grade("--shard", "1/2", out="one")
    assert "marks" in room.gauntlet.run("merge", "one", "two", "--out", "out", expect=2).stderr
    room.grade("--shard", "2/2", out="two")
    room.gauntlet.run("merge", "one", "two", "--out", "out")
    assert (room.column(), unsettled(room)) == ({"0412": "103", "0413": "7"}, [])
