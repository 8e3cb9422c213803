"""Late and emailed work: `gauntlet grade` on several downloads. Every student is made up."""

import fcntl
import subprocess

import pytest
from classroom import DEADLINE, Classroom, zipped

from support import needs

pytestmark = needs("python3")

RIGHT = "print(sum(map(int, input().split())))\n"
HALF = "print(11)\n"
WRONG = "print(0)\n"
PRODUCT = "a, b = map(int, input().split())\nprint(a * b)\n"
FLAT_PENALTY = DEADLINE | {"late": {"percent": 20}}
ROSTER = "id,name\n01,Ann Ash\n02,Bob Birch\n03,Cy Cedar\n"
CANVAS = {"ashann_11_901_sum.py": RIGHT, "birchbob_12_902_sum.py": WRONG}


class Week(Classroom):
    def send(self, files):
        """A name that ends with .zip may be given the files that it holds."""
        for name, content in files.items():
            self.gauntlet.write(name, zipped(content) if isinstance(content, dict) else content)

    def arguments(self, sources, *options, out="out"):
        return ["grade", *sources.split(), *self.command("--no-explain", *options, out=out)[2:]]

    def totals(self, sources, *options):
        """Each student's total, with a ? if it is not settled."""
        self.gauntlet.run(*self.arguments(sources, *options))
        return {
            row["student"]: row["total"] + "?" * ("unsettled" in row["remarks"])
            for row in self.table()
        }

    def remedies(self, identity):
        return "\n".join(notice["remedy"] for notice in self.student(identity)["notices"])

    def times(self, *rows):
        self.gauntlet.write("times.csv", "\n".join(["id,submitted,download", *rows]))


@pytest.fixture
def week(gauntlet):
    gauntlet.write("roster.csv", ROSTER)
    return Week(gauntlet)


@pytest.mark.parametrize("rule, bob", [("last", "80"), ("first", "0"), ("last-on-time", "0")])
def test_a_later_canvas_download_repeats_most_of_the_first(week, rule, bob):
    week.assign(**FLAT_PENALTY, attempt=rule)
    later = {"ashann_11_901_sum.py": RIGHT, "birchbob_LATE_12_950_sum-1.py": RIGHT}
    week.send({"z.zip": CANVAS, "a.zip": later | {"cedarcy_LATE_13_940_sum.py": HALF}})
    assert week.totals("a.zip z.zip") == {"ashann": "100", "birchbob": bob, "cedarcy": "40"}
    assert week.student("ashann")["files"] == [
        {"name": "sum.py", "use": "graded", "problem": "sum"}
    ]
    assert not week.notices("ashann") and week.student("ashann")["handed_in_as"] == "ashann"
    assert [file["attempt"] for file in week.student("birchbob")["files"]] == [1, 2]
    first = week.report()["class"]
    week.totals("z.zip a.zip")
    assert week.report()["class"] == first


def test_emailed_work_is_unsettled_until_the_remedy_is_followed(week):
    week.assign(**DEADLINE, roster="roster.csv", times="times.csv")
    week.send({"canvas.zip": CANVAS, "mail/02_sum.py": RIGHT, "03.py": RIGHT})
    week.send({"mail/ann_ash_sum.py": RIGHT})  # a copy of what Canvas has on time
    week.times()
    sources = "03.py mail/ canvas.zip"
    assert (
        "It is not known whether" in week.gauntlet.run(*week.arguments(sources, "--dry-run")).stdout
    )
    assert week.totals(sources) == {"01": "100", "02": "100?", "03": "100?"}
    assert "'02,TIME,mail'" in week.remedies("02") and "'03,TIME,03.py'" in week.remedies("03")

    week.times("02,2026-03-06 10:00,mail", "03,2026-03-04 10:00,03.py")
    assert week.totals(sources) == {"01": "100", "02": "80", "03": "100"}
    # A plain row is enough where only the email can have that time.
    week.times("02,2026-03-05 10:00", "03,2026-03-05 10:00")
    assert week.totals(sources) == {"01": "100", "02": "90", "03": "90"}
    # Both came before the deadline, so Canvas's time is needed too.
    week.times("02,2026-03-04 10:00,mail", "03,2026-03-04 10:00")
    assert week.totals(sources)["02"].endswith("?")
    assert "'02,TIME,canvas.zip'" in week.remedies("02")
    week.times("02,2026-03-04 10:00,mail", "02,2026-03-04 11:00,canvas.zip")
    assert week.totals(sources)["02"] == "0"


@pytest.mark.unsanitized
def test_an_order_is_asked_for_only_where_it_decides_the_grade(week):
    week.send({"class/ann/sum.py": WRONG, "class/bob/sum.py": RIGHT, "class/cy/sum.py": RIGHT})
    week.send({"mail/Ann_sum.py": RIGHT, "mail/bob_product.py": PRODUCT, "mail/dee_sum.py": HALF})
    week.assign(["sum", "product"])
    assert week.totals("mail class") == {"ann": "100?", "bob": "200", "cy": "100", "dee": "50"}
    assert "'mail' adds 1 student: dee" in str(week.report()["class"]["notices"])
    week.assign(["sum", "product"], attempt="best")
    assert week.totals("mail class")["ann"] == "100"

    week.assign(["sum", "product"], **DEADLINE, times="times.csv")
    week.times()
    assert all(total.endswith("?") for total in week.totals("mail class").values())
    week.times("*,2026-03-04 23:59,class", "*,2026-03-05 12:00,mail", "dee,2026-03-01 12:00,mail")
    assert week.totals("mail class") == {"ann": "90", "bob": "190", "cy": "100", "dee": "50"}


@pytest.mark.unsanitized
def test_moodles_time_is_never_given_to_an_email_or_to_a_guess(week):
    rows = [
        "Identifier,Full name,Grade,Maximum Grade,Last modified (submission),Last modified (grade)"
    ]
    for number, name, day in [(1, "Ann Ash", 4), (2, "Bob Birch", 5), (3, "Cy Cedar", 4)]:
        rows.append(f'Participant {number},{name},,10.00,"{day} March 2026, 9:08 AM",-')
    week.gauntlet.write("sheet.csv", "\n".join([*rows, "Participant 4,Dee Elm,,10.00,-,-"]))
    ann, bob = (f"{who}_assignsubmission_file/sum.py" for who in ("Ann Ash_1", "Bob Birch_2"))
    week.send({"1.zip": {ann: RIGHT, bob: WRONG}, "2.zip": {ann: RIGHT, bob: RIGHT}})
    week.send({"mail/Cy Cedar/sum.py": RIGHT, "mail/Dee Elm/sum.py": RIGHT})
    week.assign(**DEADLINE, roster="sheet.csv", times="times.csv")
    week.times()
    assert list(week.totals("1.zip 2.zip mail").values()) == ["100", "100?", "100?", "100?"]
    week.times("*,2026-03-04 23:59,1.zip", "*,2026-03-06 08:00,mail")
    assert list(week.totals("1.zip 2.zip mail").values()) == ["100", "90", "80?", "80"]
    assert "the download has nothing from them" in week.notices("Participant 3")
    assert [row["Grade"] for row in week.table("moodle-import.csv")] == ["10", "9", "", "8"]

    # Bob's files were in the first download too, so its time and the worksheet's disagree.
    week.send({"1.zip": {ann: RIGHT, bob: RIGHT}})
    assert week.totals("1.zip 2.zip mail")["Participant 2"] == "90?"
    week.times("*,2026-03-04 23:59,1.zip", "Participant 2,2026-03-04 20:00,1.zip")
    assert week.totals("1.zip 2.zip")["Participant 2"] == "100"


@pytest.mark.unsanitized
def test_work_of_a_doubtful_owner_replaces_nobodys(week):
    week.gauntlet.write("roster.csv", ROSTER + "04,Li Wei\n05,Li Wei\n")
    week.send({"a.zip": CANVAS | {"liwei_14_904_sum.py": WRONG, "liwei_15_905_sum.py": WRONG}})
    week.send({"b.zip": {"birchbob_77_990_sum.py": RIGHT}})  # another section's Bob Birch
    week.send({"mail/liwei.py": RIGHT, "mail/dragon.py": RIGHT, "mail/ann-ash-tree.py": HALF})
    told = {"liwei_14": "04", "liwei_15": "05"}
    week.assign(roster="roster.csv", attempt="best", identities=told)
    totals = week.totals("a.zip b.zip mail")
    assert all(total.endswith("?") for total in totals.values())
    assert (totals["02"], totals["birchbob"], totals["dragon"]) == ("0?", "100?", "100?")
    assert '"mail/liwei": "THEIR ID"' in week.remedies("04")
    told |= {
        "mail/liwei": "05",
        "mail/dragon": "03",
        "mail/ann-ash-tree": "01",
        "birchbob_77": "02",
    }
    week.assign(roster="roster.csv", attempt="best", identities=told)
    assert week.totals("a.zip b.zip mail") == dict.fromkeys(["01", "02", "03", "05"], "100") | {
        "04": "0"
    }


@pytest.mark.unsanitized
def test_without_a_roster_only_a_whole_name_joins_a_student(week):
    week.assign(attempt="best")
    week.send({"a.zip": CANVAS, "mail/Bob Birch.py": RIGHT, "mail/2021001.py": RIGHT})
    assert week.totals("a.zip mail") == {"ashann": "100", "birchbob": "100", "2021001": "100?"}


@pytest.mark.unsanitized
def test_one_members_email_unsettles_the_team(week):
    week.gauntlet.write("roster.csv", "id,name,group\n01,Ann,Red\n02,Bob,Red\n03,Cy,Blue\n")
    week.send({"class/Red/sum.py": WRONG, "class/Blue/sum.py": RIGHT, "mail/01.py": RIGHT})
    week.assign(roster="roster.csv", attempt="best")
    assert week.totals("class mail") == {"01": "100?", "02": "0?", "03": "100"}
    week.assign(roster="roster.csv", attempt="best", identities={"mail/01": "Red"})
    assert week.totals("class mail") == {"01": "100", "02": "100", "03": "100"}

    week.assign(roster="roster.csv", attempt="best")
    metadata = 'a: {":submitters": [{":sid": "01"}, {":sid": "02"}]}'
    week.send({"export.zip": {"submission_metadata.yml": metadata, "a/sum.py": WRONG}})
    assert week.totals("export.zip mail") == {"01": "100?", "02": "0?", "03": "0"}
    week.send({"mail/02.py": RIGHT})
    assert week.totals("export.zip mail") == {"01": "100", "02": "100", "03": "0"}


def test_a_students_own_archive_or_folder_is_one_submission(week):
    week.assign(roster="roster.csv")
    program = {"main.py": "import adder\n", "adder.py": RIGHT}
    week.send({"01.zip": program, "class/02/sum.py": HALF, "class/late/03_sum.py": RIGHT})
    (week.gauntlet.folder / "empty").mkdir()
    assert week.totals("01.zip class class/late empty") == {"01": "100", "02": "50", "03": "100"}
    week.send({"01.zip": b"PK damaged", "sum.py": RIGHT})
    assert week.totals("01.zip class")["02"] == "50" and "01.zip" in week.notices("01")
    assert "sum.py: holds no" in week.gauntlet.run(*week.arguments("class sum.py"), expect=2).stderr


def test_a_faulty_row_of_times_is_an_error(week):
    week.assign(**DEADLINE, times="times.csv")
    week.send({"a.zip": CANVAS, "mail/birchbob.py": RIGHT})
    rows = {
        "birchbob,2026-03-05 10:00,mial": "no download is called 'mial'",
        "ashann,2026-03-05 10:00,mail": "'mail' has no work from 'ashann'",
        "*,2026-03-05 10:00,a.zip": "the LMS has said which work in 'a.zip' is late",
        "birchbob,3/4/2026,mail": "'3/4/2026' is not a time",
        "birchbob,2026-03-05 10:00,mail\nbirchbob,2026-03-06 10:00,./mail/": "a second time",
    }
    week.times(*rows)
    errors = week.gauntlet.run(*week.arguments("a.zip mail"), expect=2).stderr
    assert all(complaint in errors for complaint in rows.values()) and "times.csv:7" in errors


@pytest.mark.unsanitized
def test_shards_agree_in_any_order_and_no_download_is_seen_or_changes_unnoticed(week):
    folder = week.gauntlet.folder
    secrets = [str(folder / name) for name in ("a.zip", "mail/dee.py", "eve.py")]
    spy = f"for path in {secrets}:\n  try: assert not open(path, 'rb').read()\n  except OSError: pass\n"
    week.send({"a.zip": CANVAS, "mail/dee.py": HALF, "mail/cy.py": spy + RIGHT, "eve.py": HALF})
    whole = week.totals("a.zip mail eve.py")
    assert whole["cy"].startswith("100")
    week.gauntlet.run(*week.arguments("a.zip mail eve.py", "--shard", "1/2", out="s1"))
    week.gauntlet.run(*week.arguments("eve.py mail/ ./a.zip", "--shard", "2/2", out="s2"))
    week.gauntlet.run("merge", "s1", "s2", "--out", "merged")
    assert (folder / "merged/gradebook.csv").read_text() == (week.out / "gradebook.csv").read_text()
    week.gauntlet.run(*week.arguments("a.zip mail", "--shard", "2/2", out="s2"))
    assert (
        "other submissions" in week.gauntlet.run("merge", "s1", "s2", "--out", "m", expect=2).stderr
    )

    command = [week.gauntlet.binary, *week.arguments("a.zip mail eve.py")]
    options = {"cwd": folder, "env": week.gauntlet.environment(), "stderr": subprocess.PIPE}
    lock = (week.out / ".lock").open()
    fcntl.flock(lock, fcntl.LOCK_EX)
    with subprocess.Popen(command, **options) as grading, lock:
        assert b"wait" in grading.stderr.readline()
        (folder / "eve.py").unlink()
        lock.close()
        grading.communicate()
    assert grading.returncode == 3 and "changed during the run" in week.notices("eve")
