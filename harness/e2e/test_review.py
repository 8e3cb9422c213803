"""The teacher's page about each student, the graded sources, and the pages on paper."""

import re

import pytest
from browser import key_press
from classroom import DEADLINE, Classroom

from support import Gauntlet, needs

RIGHT = "a, b = map(int, input().split())\nprint(a + b)\n"
WRONG = RIGHT.replace("a + b", "a - b")
LONG_LINE = "# " + " ".join(f"word{n}" for n in range(80)) + "\n"
PROBLEM = """format: gauntlet-problem/1
groups:
  - {name: open, points: 50, reveal: cases, cases: [{name: zero, text: "5 0\\n", expect: "5\\n"}]}
  - name: closed
    points: 50
    cases:
      - {name: large, text: "31337 1000\\n", expect: "32337\\n"}
      - {name: later, text: "777 111\\n", expect: {contains: "888"}}
"""
PROBLEMS = ["add", *(f"a-rather-long-name-{letter}" for letter in "vwxyz")]
ABSENT = [f"absent{n:02}" for n in range(60)]


@pytest.fixture(scope="module")
def room(tmp_path_factory, shared_cache, gauntlet_binary):
    room = Classroom(Gauntlet(gauntlet_binary, tmp_path_factory.mktemp("review"), shared_cache))
    room.gauntlet.write("add/gauntlet.yaml", PROBLEM)
    for number, name in enumerate(PROBLEMS[1:]):
        room.gauntlet.plain_problem([("1 2\n", f"{name} {number}\n")], name)
    room.hand_in(
        {
            "ann/add.py": ("# 加法\r\n" + WRONG.replace("\n", "\r\n") + LONG_LINE).encode("gbk"),
            "ann/__pycache__/add.cpython-311.pyc": b"\xa7\r\r\n\0",
            "ben/add.py": RIGHT,
            "cat/one/add.py": RIGHT,
            "cat/two/add.py": WRONG,
        }
    )
    rows = [
        "id,name",
        "ann,Li Wei",
        "ben,Li Wei",
        "cat,Cat",
        "dan,Dan",
        *(f"{n},{n}" for n in ABSENT),
    ]
    room.gauntlet.write("roster.csv", "\n".join(rows))
    room.gauntlet.write("times.csv", "id,submitted\nann,2026-03-06 07:59\nben,2026-03-06 07:59\n")
    room.gauntlet.write(
        "marks.csv",
        "id,style,comment\nann,10,Tidy <b>\nben,10,\ncat,0,\n"
        + "".join(f"{n},0,\n" for n in ABSENT),
    )
    room.assign(
        PROBLEMS,
        **DEADLINE,
        roster="roster.csv",
        times="times.csv",
        encodings=["GBK"],
        extensions={"ben": "2026-03-07"},
        marks={"items": {"style": 10}},
        adjustments=[{"student": "ann", "points": -3, "reason": "No name."}],
        overrides=[{"student": "dan", "score": 600, "reason": "Oral exam."}],
    )
    room.grade()
    return room


def page(room, student, kind="review"):
    return room.out / "students" / student / f"{kind}.html"


def test_sources_hold_the_graded_bytes_and_nothing_else(room):
    files = sorted(file for file in (room.out / "sources").glob("*/**/*") if file.is_file())
    assert [str(file.relative_to(room.out)) for file in files] == [
        "sources/add/ann/add.py",
        "sources/add/ben/add.py",
    ]
    assert files[0].read_bytes() == (room.gauntlet.folder / "class/ann/add.py").read_bytes()


def test_shards_give_the_same_pages_and_sources(room):
    for index in (1, 2):
        room.grade("--shard", f"{index}/2", out=f"shard{index}")
    room.gauntlet.run("merge", "shard1", "shard2", "--out", "merged")
    for name in (
        "students/ann/review.html",
        "students/ann/feedback.html",
        "sources/add/ann/add.py",
    ):
        assert (room.gauntlet.folder / "merged" / name).read_bytes() == (
            room.out / name
        ).read_bytes()


def test_a_regrade_removes_old_sources_but_never_a_folder_of_the_teachers(gauntlet):
    room = Classroom(gauntlet)
    room.hand_in({"ann/first.py": RIGHT})
    room.grade()
    (gauntlet.folder / "class/ann/first.py").rename(gauntlet.folder / "class/ann/sum.py")
    room.grade()
    assert [file.name for file in (room.out / "sources/sum/ann").iterdir()] == ["sum.py"]

    mine = gauntlet.write("other/sources/sum/ann/mine.txt", "mine")
    assert "were not copied there" in room.grade(out="other").stdout
    assert list(mine.parent.iterdir()) == [mine]


def test_a_students_view_has_their_source_and_no_transcript(room):
    report = page(room, "ann").with_name("report.yaml")
    assert "31337" in report.read_text()
    shown = room.gauntlet.run("report", report, "--format", "yaml", "--for-student").stdout
    assert "加法" in shown and not re.search("31337|32337|30337|transcript", shown)
    assert not re.search(
        "31337|32337|30337|large", page(room, "ann", "feedback").read_text().split("</style>")[1]
    )


@needs("chromium", "pdftotext")
@pytest.mark.unsanitized
class TestInChromium:
    def test_it_shows_the_source_every_case_and_the_files_left_out(self, room, browser):
        for kind in ("feedback", "review"):
            browser.open(page(room, "ann", kind))
            assert browser.texts(".code li") == ["# 加法", *WRONG.splitlines(), LONG_LINE.strip()]
            assert browser.texts(".code .comment")[0] == "# 加法"
        browser.run(key_press("c"))
        assert browser.texts(".case .input pre") == ["5 0\n", "31337 1000\n", "777 111\n"]
        assert browser.texts(".case .expected pre") == ["5\n", "32337\n", "(contains) 888\n"]
        assert browser.texts(".case .actual pre") == ["5\n", "30337\n"]
        assert "__pycache__" in browser.texts("#files .left-out")[0]

    @pytest.mark.parametrize("kind", ["review", "feedback"])
    def test_it_shows_how_the_total_is_made(self, room, browser, kind):
        browser.open(page(room, "ann", kind))
        rows = browser.texts(".account tbody tr")
        assert rows[0] == "addIt was 32 hours late: 20% off.50 / 10040"
        assert rows[-3:] == [
            "styleMarked by hand. Late: 20% off.10 / 108",
            "AdjustmentNo name.-3",
            "Total45",
        ]
        assert browser.texts("#comment p") == ["Tidy <b>"]
        assert "deadline was 2026-03-04 23:59:59 +08:00." in browser.texts("#account")[0]
        browser.open(page(room, "ben", kind))
        assert "2026-03-07 23:59:59 +08:00, by an extension" in browser.texts("#account")[0]

    def test_two_candidates_are_no_zero(self, room, browser):
        browser.open(page(room, "cat", "feedback"))
        assert browser.texts("#problem-1 .pill") == ["Your teacher has yet to choose"]
        assert browser.texts("#problem-1 .score") == ["– / 100"]
        assert browser.texts("header .pill") == ["not final"]
        browser.open(page(room, "cat"))
        assert browser.texts("#problem-1 .source figcaption") == ["one/add.py", "two/add.py"]

    def test_keys_step_from_student_to_student(self, room, browser):
        browser.open(page(room, "ann"))
        for key, student in [("ArrowRight", "ben"), ("j", "cat"), ("ArrowLeft", "ben")]:
            browser.follow(key_press(key))
            assert browser.texts("header .muted") == [student]

    def test_the_overview_keeps_its_view(self, room, browser):
        browser.open(room.out / "index.html")
        for _ in range(2):
            browser.run("document.querySelectorAll('#students th button')[1].click()")
        browser.run("document.getElementById('filter').focus()")
        browser.call("Input.insertText", text="wei")
        for way_back in ("history.back()", key_press("o")):
            browser.follow("document.querySelector('#students tr:not([hidden]) a').click()")
            browser.follow(way_back)
            assert browser.texts("#students tbody td:first-child small") == ["ben", "ann"]
            assert browser.run("document.getElementById('filter').value") == "wei"

    def test_notices_are_grouped_and_all_in_view(self, room, browser):
        browser.open(room.out / "index.html")
        assert browser.texts("#attention h3")[0].startswith("These grades wait for you")
        assert browser.texts("#attention ul:first-of-type a") == ["Cat cat"]
        assert {"Li Wei ann", "Li Wei ben"} <= set(browser.texts("#attention a"))
        assert sum("Nothing was handed in" in row for row in browser.texts("#attention li")) == 1
        lists = "[...document.querySelectorAll('#attention ul')]"
        assert browser.run(f"{lists}.every(list => list.scrollHeight <= list.clientHeight)")

    def test_an_override_without_a_submission_counts(self, room, browser):
        assert room.notices("dan") == ""
        browser.open(room.out / "index.html")
        assert browser.texts(".figures b")[:2] == ["4", format((45 + 110 + 0 + 600) / 4, ".1f")]

    def test_every_column_is_on_every_sheet_of_the_overview(self, room, browser):
        browser.open(room.out / "index.html")
        sheets = [re.sub(r"\s", "", sheet) for sheet in browser.printed_sheets()]
        with_rows = [sheet for sheet in sheets if "MISSING" in sheet]
        assert len(with_rows) > 1
        for sheet in with_rows:
            assert all(title in sheet for title in [*PROBLEMS, "style", "Remarks"])
        assert "Oralexam." in "".join(with_rows)

    def test_paper_has_closed_cases_and_whole_lines(self, room, browser):
        browser.open(page(room, "ann"))
        paper = "".join(browser.printed_sheets())
        assert "777 111" in paper and "word79" in paper


@needs("chromium", "pdftotext")
@pytest.mark.unsanitized
def test_a_wide_board_and_a_long_input_are_printed_whole(gauntlet, browser):
    board = "wide\\n" + ("#" * 39 + ".\\n") * 40
    words = LONG_LINE.strip()
    gauntlet.write(
        "report.yaml",
        f"""format: "gauntlet/1"
environment: {{version: "0.1.0", isolation: none}}
results:
  - problem: wide
    verdict: WA
    max_score: 1
    counterexample: {{input: "{words}", picture: "{board}"}}
    compiler_output: a closed section
""",
    )
    gauntlet.run("report", "report.yaml", "--format", "html", "--out", "page.html")
    browser.open(gauntlet.folder / "page.html", 360)
    assert (
        browser.run("document.querySelector('.board .blocked').getBoundingClientRect().right") < 360
    )
    paper = "".join(browser.printed_sheets())
    assert paper.count("#") >= 39 * 40
    assert "word79" in paper and "a closed section" in paper
