"""Assignments, rosters, the files for the LMS, and regrading."""

import random
import shutil
import subprocess
import time

import pytest
from classroom import DEADLINE, HALF_RIGHT, PRODUCT, RIGHT, WRONG, Classroom


@pytest.fixture
def room(gauntlet):
    return Classroom(gauntlet)


def test_weights_lateness_extensions_and_overrides_stand_beside_the_raw_score(room):
    room.hand_in({f"{name}/sum.c": RIGHT for name in ("late", "extended", "pardoned", "set")})
    room.hand_in({"late/product.c": PRODUCT})
    times = "".join(f"{name};6.3.2026 08:00\n" for name in ("late", "extended", "pardoned"))
    room.gauntlet.write("times.csv", "Student;Submitted\n" + times)
    room.assign(
        [{"problem": "sum", "weight": 0.5}, "product"],
        **DEADLINE,
        times="times.csv",
        extensions={"extended": "2026-03-05"},
        overrides=[
            {"student": "pardoned", "problem": "sum", "score": 99, "reason": "ill"},
            {"student": "SET", "score": 12, "reason": "oral exam"},
        ],
    )
    room.grade()
    assert room.column() == {"late": "120", "extended": "45", "pardoned": "49.5", "set": "12"}
    assert room.column("raw_total") == {
        "late": "150",
        "extended": "50",
        "pardoned": "50",
        "set": "50",
    }
    assert "oral exam" in room.column("remarks")["set"]
    late = next(result for result in room.report()["results"] if result["student"] == "late")
    assert (late["raw_score"], late["penalty"], late["score"]) == (100, 20, 80)
    assert late["submitted"] == "2026-03-06 08:00:00 +08:00"


@pytest.mark.parametrize("folders", [("sample", "tests"), ("easy", "Secret")])
def test_a_plain_folder_keeps_its_secret_cases_out_of_the_feedback(room, folders):
    room.gauntlet.plain_problem([("555001 1\n", "555002\n")], f"split/{folders[0]}")
    room.gauntlet.plain_problem([("777001 1\n", "777002\n")], f"split/{folders[1]}")
    room.assign(["split"])
    room.hand_in({"ann/split.c": WRONG})
    room.grade()
    page = (room.out / "students/ann/feedback.html").read_text()
    assert "555001" in page and "77700" not in page


def test_a_language_that_is_not_allowed(room):
    room.hand_in({"ann/sum.c": RIGHT})
    room.assign(languages=["python"])
    room.grade()
    assert room.report()["results"][0]["verdict"] == "CE"
    room.assign(languages=["pyhton"])
    assert "Did you mean 'python'?" in room.grade(expect=2).stderr


def test_all_faults_of_an_assignment_are_reported_at_once(room):
    room.hand_in({"ann/sum.c": RIGHT})
    room.assign(dedline=1, deadline="2026-03-04", late={"percent": 150}, attempt="latest")
    errors = room.grade(expect=2).stderr
    for text in (":4:1: unknown key", "'deadline'?", "no time zone", "0 to 100", "last, first"):
        assert text in errors
    assert not room.out.exists()


@pytest.mark.parametrize(
    ("override", "complaint"),
    [
        ({"student": "anne"}, "Did you mean 'ann'?"),
        ({"problem": "summ"}, "Did you mean 'sum'?"),
        ({"score": 101}, "above the maximum"),
        ({"reason": None}, "'reason' is missing"),
    ],
)
def test_a_faulty_override_is_never_passed_over(room, override, complaint):
    room.hand_in({"ann/sum.c": RIGHT})
    room.assign(
        overrides=[{"student": "ann", "problem": "sum", "score": 1, "reason": "x"} | override]
    )
    assert complaint in room.grade(expect=2).stderr


def test_dry_run_shows_doubts_and_the_assignment_settles_them(room):
    room.hand_in({"01/b/sum.c": HALF_RIGHT, "01/a/sum.c": WRONG, "bobby/sum.c": RIGHT})
    room.gauntlet.write("roster.csv", "id,name\n01,Ann\n02,Robert\n")
    shown = room.grade("--roster", "roster.csv", "--dry-run").stdout
    for text in ("more than one file", "'a/sum.c', 'b/sum.c'", "'choices'", "'identities'"):
        assert text in shown
    assert not room.out.exists()

    choice = {"student": "Ann", "problem": "sum", "file": "b/sum.c"}
    room.assign(roster="roster.csv", choices=[choice], identities={"bobby": "02"})
    assert "attention" not in room.grade().stdout
    assert room.column() == {"01": "50", "02": "100"}


@pytest.mark.parametrize("starter", ["int main(void) { return 0; }", "int main(void) { ??? }"])
def test_an_untouched_starter_does_not_outrank_the_work(room, starter):
    room.hand_in({"ann/sum.c": starter, "ann/sum_final.c": RIGHT})
    room.hand_in({"bob/sum.c": RIGHT, "bob/sum_old.c": WRONG})
    room.grade()
    assert room.column() == {"ann": "100", "bob": "100"}
    assert "only 'sum_final.c' passes the samples" in room.notices("ann")
    assert "passes the samples" in (room.out / "index.html").read_text()
    assert "samples" not in room.notices("bob")


def test_canvas_import_is_the_export_filled_in(room):
    room.assign(title="Lab 1")
    room.gauntlet.write(
        "export.csv",
        "Student,ID,SIS User ID,SIS Login ID,Section,Lab 0 (5500),Lab 1 (5501),Current Score\n"
        ",,,,,,Manual Posting,\n    Points Possible,,,,,5.00,15.00,(read only)\n"
        '"Li, Wei",1,007,wl1,A,5,,1\n"Li, Wei",2,008,wl2,A,5,3,1\n'
        "王芳,3,009,wf,A,5,EX,1\n=1+1,4,010,x,A,5,,1\nUnsure,5,011,u,A,5,4,1\n",
    )
    files = {
        "liwei_1_91_sum.c": HALF_RIGHT,
        "liwei_2_92_sum.c": RIGHT,
        "unsure_5_93_sum.txt": WRONG,
    }
    room.grade_zip(files, "--roster", "export.csv")
    assert (room.out / "canvas-import.csv").read_bytes().decode().split("\r\n") == [
        "\ufeffStudent,ID,SIS User ID,SIS Login ID,Section,Lab 1 (5501)",
        "Points Possible,,,,,15.00",
        '"Li, Wei",1,007,wl1,A,7.5',
        '"Li, Wei",2,008,wl2,A,15',
        "王芳,3,009,wf,A,EX",
        "'=1+1,4,010,x,A,0",
        "Unsure,5,011,u,A,4",
        "",
    ]
    assert room.column("name")["010"] == "'=1+1"

    renderings = {"canvas": "canvas-import.csv", "csv": "gradebook.csv", "html": "index.html"}
    for form, name in renderings.items():
        again = room.gauntlet.folder / "again"
        room.gauntlet.run("report", "out/report.yaml", "--format", form, "--out", again)
        assert again.read_bytes() == (room.out / name).read_bytes()
    page = room.gauntlet.run("report", "out/students/007/report.yaml", "--format", "feedback")
    assert page.stdout == (room.out / "students/007/feedback.html").read_text()
    for form in ("feedback", "moodle"):
        room.gauntlet.run("report", "out/report.yaml", "--format", form, expect=2)


def test_moodle_worksheet_gives_times_and_takes_grades(room):
    room.assign(**DEADLINE)
    room.gauntlet.write(
        "sheet.csv",
        '\ufeffIdentifier,"Full name","Email address",Status,Grade,"Maximum Grade",'
        '"Last modified (submission)","Last modified (grade)","Feedback comments"\n'
        '"Participant 73","Rin Alder",rin@example.edu,Submitted,,20.00,'
        '"Thursday, 5 March 2026, 9:08 AM",-,"See me, please"\n'
        '"Participant 74","Al Fir",al@example.edu,"No submission",,20.00,-,-,\n',
    )
    room.grade_zip({"Rin Alder_73_assignsubmission_file/sum.c": RIGHT}, "--roster", "sheet.csv")
    rin, al = room.table("moodle-import.csv")
    assert (rin["Identifier"], rin["Grade"], al["Grade"]) == ("Participant 73", "18", "0")
    assert (rin["Last modified (grade)"], rin["Feedback comments"]) == ("-", "See me, please")


def test_what_the_teacher_did_in_moodle_is_kept(room):
    room.assign(**DEADLINE)
    late = '"Saturday, 7 March 2026, 9:08 AM"'
    room.gauntlet.write(
        "sheet.csv",
        "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission),"
        "Last modified (grade),Feedback comments\n"
        'Participant 1,Ann,"Submitted - Extension granted until: Friday, 6 March 2026, 11:59 PM",'
        f",10,{late},-,+1 for style\n"
        f"Participant 2,Bob,Palautettu - Lisäaika: 9. maaliskuuta 2026 23:59,,10,{late},-,\n"
        "Participant 3,Cy,No submission,8.50,10,-,-,\n",
    )
    folders = ("Ann_1_assignsubmission_file", "Bob_2_assignsubmission_file")
    room.grade_zip({f"{folder}/sum.c": RIGHT for folder in folders}, "--roster", "sheet.csv")
    rows = room.table("moodle-import.csv")
    assert [row["Grade"] for row in rows] == ["9", "", "8.50"]
    assert "Feedback comments" not in rows[0]
    assert "maaliskuuta" in room.notices("Participant 2")
    assert "8.50" in room.notices("Participant 3")


def test_a_due_date_of_ones_own_in_moodle(room):
    room.assign(**DEADLINE)
    dues = {"Ann": "2026-03-05 23:59", "Bob": "2026-03-20 23:59", "Cy": "2026-03-20 23:59"}
    rows = [
        f"P {n},{name},{due},,10,2026-03-05 09:00,-" for n, (name, due) in enumerate(dues.items())
    ]
    titles = "Identifier,Full name,Due date,Grade,Maximum Grade,Last modified (submission),"
    room.gauntlet.write("sheet.csv", "\n".join([titles + "Last modified (grade)", *rows]))
    files = {f"{name}_{n}_assignsubmission_file/sum.c": RIGHT for n, name in enumerate(dues)}
    room.grade_zip(files, "--roster", "sheet.csv")
    assert [row["Grade"] for row in room.table("moodle-import.csv")] == ["9", "10", "10"]


def test_a_grade_given_by_hand_for_work_that_came_by_mail_stays(room):
    room.assign(title="Lab")
    export = "Student,ID,Section,Lab (5)\nPoints Possible,,,10\nAnn,1,A,9\nBob,2,A,B+\nCy,3,A,0\n"
    room.gauntlet.write("export.csv", export)
    room.grade_zip({"ann_1_text.html": "I sent it by mail"}, "--roster", "export.csv")
    assert [row["Lab (5)"] for row in room.table("canvas-import.csv")] == ["10", "9", "B+", "0"]
    assert "unsettled" in room.student("1") and "unsettled" not in room.student("3")


LATE_ATTEMPT = "L_ann_attempt_2026-03-07-09-00-00_sum.c"


@pytest.mark.parametrize("title", ["Timestamp", "Submitted"])
def test_a_time_in_the_roster_does_not_replace_that_of_the_lms(room, title):
    room.assign(**DEADLINE)
    room.gauntlet.write("roster.csv", f"{title},Username\n2026-01-15 10:02,ann\n")
    room.grade_zip({LATE_ATTEMPT: RIGHT}, "--roster", "roster.csv")
    assert room.column() == {"ann": "70"}


def test_slips_in_the_dates_are_pointed_out(room):
    room.hand_in({LATE_ATTEMPT: RIGHT})
    room.assign(late=DEADLINE["late"])
    assert "a late policy but no deadline" in room.grade().stdout
    room.assign(**DEADLINE, extensions={"ann": "2025-03-08"})
    assert "ends before the deadline" in room.grade(expect=2).stderr


def test_a_kept_score_gets_the_present_policy(room):
    room.hand_in({LATE_ATTEMPT: RIGHT, "L_bo_attempt_2026-03-04-09-00-00_sum.c": RIGHT})
    override = {"student": "bo", "problem": "sum", "score": 0, "reason": "copied"}
    room.assign(**DEADLINE, overrides=[override])
    room.grade()
    assert room.column() == {"ann": "70", "bo": "0"}
    room.assign(**DEADLINE, extensions={"ann": "2026-03-06"})
    table = "format: gauntlet-languages/1\nlanguages: {c: {tool: no-such-compiler}}"
    room.grade(expect=3, env={"GAUNTLET_LANGUAGES": room.gauntlet.write("languages.yaml", table)})
    assert room.column() == {"ann": "90", "bo": "100"}
    assert "copied" not in room.column("remarks")["bo"]


def measurements(room, student):
    """Timings to the microsecond, which stay the same only if the program was not run again."""
    lines = (room.out / "students" / student / "report.yaml").read_text().splitlines()
    return [line for line in lines if "cpu_ms" in line]


def test_a_regrade_runs_only_what_changed_and_lists_what_moved(room):
    room.hand_in({"ann/sum.c": f"{RIGHT}//{room.out}", "bob/sum.c": WRONG})
    room.grade()
    before = measurements(room, "ann")
    room.hand_in({"bob/sum.c": RIGHT})
    assert "bob, sum: 0 -> 100" in room.grade().stdout
    assert room.report()["class"]["changes"] == [
        {"student": "bob", "problem": "sum", "before": 0, "after": 100}
    ]
    assert measurements(room, "ann") == before

    room.gauntlet.write("sum/2.ans", "99\n")
    assert "ann, sum: 100 -> 50" in room.grade().stdout
    assert measurements(room, "ann")[0] == before[0]
    assert "moved" not in room.grade().stdout
    room.grade("--rerun")
    assert measurements(room, "ann")[0] != before[0]


def test_a_missing_compiler_is_no_zero_and_overwrites_no_grade(room):
    room.assign(["sum", "product"])
    room.hand_in({"ann/sum.c": HALF_RIGHT, "bob/sum.py": "print(11)"})
    room.grade()
    room.hand_in({"cy/sum.c": RIGHT, "dee/sum.py": "print(11)", "dee/other.c": PRODUCT})
    table = "format: gauntlet-languages/1\nlanguages: {c: {tool: no-such-compiler}}"
    broken = {"GAUNTLET_LANGUAGES": room.gauntlet.write("languages.yaml", table)}
    for _ in range(2):
        room.grade(expect=3, env=broken)
        assert room.column("sum") == {"ann": "50", "bob": "50", "cy": "", "dee": "50"}
        assert room.column() == {"ann": "50", "bob": "50", "cy": "", "dee": ""}
        assert "no-such-compiler" in room.notices("ann")
        assert "unsettled" not in room.student("ann")
    room.grade()
    assert room.column() == {"ann": "50", "bob": "50", "cy": "100", "dee": "150"}


def test_a_program_sees_neither_the_class_nor_its_results(room):
    paths = [
        room.gauntlet.folder / name for name in ("class/bob/sum.c", "out/.lock", "assignment.yaml")
    ]
    opens = "||".join(f'fopen("{path}","r")' for path in paths)
    room.hand_in(
        {"ann/sum.c": RIGHT.replace("scanf", f"if({opens})return 1;scanf"), "bob/sum.c": WRONG}
    )
    room.grade()
    assert room.column()["ann"] == "100"


def slow_class(room, count):
    """Gives the totals to expect. Each program is distinct, and takes a while without any CPU."""
    scripts = [("echo $((a + b))", "100"), ("echo 11", "50"), ("exit 1", "0")]
    for number in range(count):
        script = (
            f"#!/bin/sh\n# {number} {room.out}\nread a b\nsleep 0.05\n{scripts[number % 3][0]}\n"
        )
        room.hand_in({f"s{number}/sum": script})
    return {f"s{number}": scripts[number % 3][1] for number in range(count)}


def start(room, **environment):
    gauntlet = room.gauntlet
    return subprocess.Popen(
        [gauntlet.binary, *room.command("--no-explain", "--jobs", "2")],
        cwd=gauntlet.folder,
        env=gauntlet.environment(**environment),
        stdout=subprocess.DEVNULL,
    )


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.full) for n in range(1, 9))]
)
@pytest.mark.unsanitized
@pytest.mark.long
def test_killed_at_random_moments_it_resumes_to_the_same_grades(room, seed):
    expected = slow_class(room, 18)
    cache = {"GAUNTLET_CACHE_DIR": room.gauntlet.folder / "cache"}
    moments = random.Random(seed)
    stored = {}
    for finished in (0, 0, 1, 4, 8, 12, 16, 18):
        process = start(room, **cache)
        while (
            process.poll() is None and len(list(room.out.glob("students/*/review.html"))) < finished
        ):
            time.sleep(0.005)
        time.sleep(moments.random() * 0.05)
        process.kill()
        process.wait()
        for report in room.out.glob("students/*/report.yaml"):
            stored.setdefault(report, report.read_bytes())
    room.grade(env=cache)
    assert room.column() == expected
    assert len(stored) == 18
    assert all(report.read_bytes() == first for report, first in stored.items())
    assert not list(room.out.rglob("*.part"))


def test_two_runs_into_one_folder(room):
    expected = slow_class(room, 6)
    runs = [start(room), start(room)]
    assert [run.wait() for run in runs] == [0, 0]
    assert room.column() == expected


def test_merged_shards_equal_one_run(room):
    room.hand_in({f"s{n}/sum.c": [RIGHT, WRONG, HALF_RIGHT, RIGHT][n % 4] for n in range(7)})
    people = "".join(f"Name {n},{n},s{n},A\n" for n in (8, 3, 2, 1, 0, 4, 5))
    room.gauntlet.write("export.csv", "Student,ID,SIS User ID,Section\n" + people)
    room.assign(roster="export.csv")
    # Two jobs may both time one source, and the shards would find only one of the two times.
    room.grade("--jobs", 1, out="whole")
    for index in (1, 2, 3):
        room.grade("--shard", f"{index}/3", out=f"part{index}")
    folder = room.gauntlet.folder
    assert [len(list(folder.glob(f"part{index}/students/*"))) for index in (1, 2, 3)] == [3, 3, 2]
    room.gauntlet.run("merge", "part3", "part1", "part2", "--out", "out")
    files = [path for path in (folder / "whole").rglob("*") if path.is_file()]
    assert len(files) > 2 * 8
    for path in files:
        assert (room.out / path.relative_to(folder / "whole")).read_bytes() == path.read_bytes()


def test_merge_refuses_shards_of_a_package_whose_scoring_changed(room):
    write = room.gauntlet.write
    write("pack/problem.yaml", "type: scoring\n")
    write("pack/.timelimit", "1\n")
    room.gauntlet.plain_problem([("1 2\n", "3\n")], "pack/data/secret/a")
    room.hand_in({"ann/pack.c": RIGHT, "bob/pack.c": RIGHT})
    room.assign(["pack"])
    room.grade("--shard", "1/2", out="one")
    write("pack/data/testdata.yaml", "grader_flags: always_accept\n")
    room.grade("--shard", "2/2", out="two")
    done = room.gauntlet.run("merge", "one", "two", "--out", "out", expect=2)
    assert "other cases, limits" in done.stderr


def test_merge_refuses_shards_whose_machines_derived_different_time_limits(room):
    write = room.gauntlet.write
    write("pack/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_resolution: 0.3}\n")
    spinning = RIGHT.replace(
        "long a,b;", "long a,b;\n#ifdef SLOW\nwhile(clock()<200000);\n#endif\n"
    )
    write("pack/submissions/accepted/sum.c", "#include <time.h>\n" + spinning)
    room.gauntlet.plain_problem([("1 2\n", "3\n")], "pack/data/secret")
    room.hand_in({"ann/pack.c": RIGHT, "bob/pack.c": RIGHT})
    room.assign(["pack"])
    slow_c = "{c: {compile: '{tool} -DSLOW {flags} -o {out}/main {sources}'}}"
    # The cache is the same, so this also shows that a stored limit is keyed on the toolchain.
    slower_machine = {
        "GAUNTLET_LANGUAGES": write("l.yaml", f"format: gauntlet-languages/1\nlanguages: {slow_c}"),
    }
    for options, code in (((), 2), (("--time-limit", 1), 0)):
        room.grade("--shard", "1/2", *options, out="one")
        room.grade("--shard", "2/2", *options, out="two", env=slower_machine)
        done = room.gauntlet.run("merge", "one", "two", "--out", "out", expect=code)
        assert ("--time-limit" in done.stderr) == (code == 2)


def test_merge_refuses_shards_that_do_not_make_one_class(room):
    def refusal(*shards):
        return room.gauntlet.run("merge", *shards, "--out", "out", expect=2).stderr

    room.hand_in({"ann/sum.c": RIGHT})
    room.grade("--shard", "1/2", out="one")
    room.grade("--shard", "2/2", out="two")
    shutil.copytree(room.gauntlet.folder / "one", room.gauntlet.folder / "copy")
    assert "missing 1 shard: 2/2" in refusal("one")
    assert "repeats shard 1/2" in refusal("one", "two", "copy")
    assert "not a finished shard" in refusal("one", "class")
    room.grade("--shard", "2/2", "--time-limit", "2", out="limits")
    assert "other cases, limits" in refusal("one", "limits")
    room.hand_in({"ann/sum.c": WRONG})
    room.grade("--shard", "2/2", out="edited")
    assert "other submissions" in refusal("one", "edited")
    room.hand_in({"bob/sum.c": RIGHT})
    room.grade("--shard", "2/2", out="more")
    assert "other submissions" in refusal("one", "more")
    room.assign([{"problem": "sum", "weight": 2}])
    room.grade("--shard", "2/2", out="weights")
    assert "another assignment file" in refusal("one", "weights")
    assert not (room.out / "gradebook.csv").exists()
    assert "is not a shard" in room.grade("--shard", "0/2", expect=2).stderr
    room.gauntlet.run("merge", "one", "two", "--out", "out")
    assert room.column() == {"ann": "100"}
