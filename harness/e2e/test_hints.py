"""What teachers and students see of a fix. The students are made up."""

import html
import json
import re
import zipfile

import pytest
import yaml
from ci_support import gradescope_metadata
from classroom import DEADLINE, RIGHT, WRONG, Classroom

from support import needs

pytestmark = pytest.mark.unsanitized

HOSTILE = "</div><script>alert(1)</script>\x1b[2J" + "wide" * 30


def text_of(page):
    return html.unescape(re.sub(r"<[^>]*>", "", page.read_text()))


def store_finding(room, student, **keys):
    """Adds keys to a student's stored result, and has `merge` write the class again in merged/."""
    file = room.out / f"students/{student}/report.yaml"
    report = yaml.safe_load(file.read_text())
    report["results"][0] |= keys
    file.write_text(yaml.safe_dump(report))
    summary = room.gauntlet.run("merge", "out", "--out", "merged").stdout
    file.unlink()
    return summary


def test_the_override_that_is_offered_loads_and_keeps_the_late_penalty(gauntlet):
    room = Classroom(gauntlet)
    room.hand_in({"0412/sum.c": WRONG, "0413/sum.c": RIGHT})
    gauntlet.write("times.csv", "id,submitted\n0412,2026-03-05 08:00\n0413,2026-03-01 08:00\n")
    room.assign([{"problem": "sum", "name": "sum: a, b"}], times="times.csv", **DEADLINE)
    room.grade()
    edit = {"file": "sum.c", "line": 2, "before": "a-b", "after": "a+b", "score": 100}
    assert "1 student on sum: a, b (0412): Fix: `-` to `+`" in store_finding(room, "0412", fix=edit)

    merged = gauntlet.folder / "merged"
    entry = yaml.safe_load((merged / "report.yaml").read_text())["results"][0]["fix"]["override"]
    assert entry in text_of(merged / "index.html")
    assert entry in text_of(merged / "students/0412/review.html")
    assert entry in gauntlet.run("report", merged / "students/0412/report.yaml").stdout
    assignment = gauntlet.folder / "assignment.yaml"
    assignment.write_text(f"{assignment.read_text()}overrides:\n{entry}\n")
    room.grade()
    assert room.column() == {"0412": "90", "0413": "100"}
    store_finding(room, "0412", fix=edit)
    assert "override:" not in (merged / "report.yaml").read_text()


@needs("chromium")
def test_a_line_stays_text_and_is_marked_in_the_source(gauntlet, browser):
    room = Classroom(gauntlet)
    room.hand_in({"ada/sum.c": WRONG})
    room.grade("--hints", "fix")
    example = {"input": "1 1\n", "expected": "2\n", "actual": "0\n", "agreed_by": 31}
    edit = {"file": "sum.c", "line": 2, "before": HOSTILE, "after": f"{HOSTILE} `</div>"}
    summary = store_finding(room, "ada", fix=edit, counterexample=example, challenge=example)
    assert "agreed by 31 programs" in summary and "\x1b" not in summary
    for name in ("index.html", "students/ada/review.html", "students/ada/feedback.html"):
        browser.open(gauntlet.folder / "merged" / name, 360)
        browser.run("document.querySelectorAll('details').forEach(one => one.open = true)")
        assert browser.run("document.querySelectorAll('script').length") == 1
        assert browser.run("document.documentElement.scrollWidth") <= 360
        assert browser.texts(".edit .bad") == [HOSTILE.replace("\x1b", "\\x1B")]
        assert browser.texts(".edit .good mark")[0].startswith("`</div>")
        assert browser.texts(".diff th small")[0] == "agreed by 31 programs"
        if name != "index.html":
            assert browser.texts("#problem-1-edit-1.marked") == [WRONG.splitlines()[1]]
            assert browser.texts(".fix a[href='#problem-1-edit-1']") == ["sum.c, line 2"]


def test_a_misspelt_setting_is_refused(gauntlet):
    room = Classroom(gauntlet)
    room.hand_in({"ada/sum.c": WRONG})
    room.assign(hints="lines")
    assert re.search(r"assignment\.yaml:4(.|\n)*'line'", room.grade(expect=2).stderr)


# Only a right program has the word `divmod`, and only a hidden answer has `zebra`.
PROBLEM = """format: gauntlet-problem/1
name: clock
reference: reference.py
groups:
  - {name: sample, points: 10, reveal: cases, cases: [{name: one, text: "0\\n"}]}
  - name: hidden
    points: 90
    reveal: verdicts
    cases: [{name: a, text: "61\\n"}, {name: b, text: "60\\n"}, {name: c, text: "754\\n"}]
"""
CLOCK = """total = int(input())
hours, minutes = divmod(total, 60)
if total > 700:
    print("zebra")
print(hours, minutes)
"""
NEEDS_A_LINE = CLOCK.replace("divmod(total, 60)", "0, 0")
ONE_TOO_MANY = CLOCK.replace("hours, minutes)", "hours, minutes + 1)")
# Its counterexample shows only the other mistake, and so does not give the text away.
NEEDS_A_TEXT = ONE_TOO_MANY.replace("zebra", "yak")


@pytest.fixture
def clock_room(gauntlet):
    gauntlet.fixes = True
    gauntlet.write("clock/gauntlet.yaml", PROBLEM)
    gauntlet.write("clock/reference.py", CLOCK)
    return Classroom(gauntlet)


def all_that_is_given_to(room, student):
    stored = room.out / f"students/{student}/report.yaml"
    with zipfile.ZipFile(room.out / "feedback.zip") as archive:
        texts = [archive.read(f"{student}.html").decode()]
    for form in ("terminal", "yaml", "markdown", "junit", "html", "feedback"):
        texts.append(room.gauntlet.run("report", stored, "--for-student", "--format", form).stdout)
    return [*texts, stored.with_name("feedback.html").read_text()]


def test_a_borrowed_line_and_a_hidden_text_reach_the_teacher_alone(clock_room):
    room = clock_room
    room.hand_in({"ada/a.py": NEEDS_A_LINE, "ben/a.py": NEEDS_A_TEXT, "cai/a.py": CLOCK})
    room.assign(["./clock"], hints="fix")
    room.grade(explain=True)
    for index, (student, secret, line) in enumerate([("ada", "divmod", 2), ("ben", "zebra", 4)]):
        fix = room.report()["results"][index]["fix"]
        assert secret in fix["after"] and fix["origin"] != "own" and fix["line"] == line
        assert secret in text_of(room.out / f"students/{student}/review.html")
        for text in all_that_is_given_to(room, student):
            assert secret not in text
            assert f"line {line}" in text or f"line: {line}" in text


def test_another_setting_takes_effect_on_a_regrade(clock_room):
    room = clock_room
    room.hand_in({"ada/a.py": ONE_TOO_MANY.replace("+ 1)", "+ 1)  # 输出小时和分钟").encode("gbk")})
    for keys, sees_line, sees_edit in [
        ({}, True, False),
        ({"hints": "fix"}, True, True),
        ({"hints": "none"}, False, False),
    ]:
        room.assign(["./clock"], **keys)
        room.grade(explain=True)
        page = text_of(room.out / "students/ada/feedback.html")
        assert ("a.py, line 5" in page) == sees_line
        assert ("print(hours, minutes)  # 输出小时和分钟" in page) == sees_edit


@pytest.mark.parametrize("service", ["github", "gitlab", "gradescope"])
def test_a_service_shows_the_line_of_a_borrowed_edit_and_no_more(clock_room, service):
    gauntlet = clock_room.gauntlet
    clock_room.assign(["../clock"], hints="fix")
    gauntlet.write("course/assignment.yaml", (gauntlet.folder / "assignment.yaml").read_text())
    job = gauntlet.write("job/submission/clock.py", NEEDS_A_LINE).parents[1]
    gauntlet.write("job/submission_metadata.json", gradescope_metadata())
    command = ["ci", "submission", "--assignment", "../course/assignment.yaml"]
    summary = {"GITHUB_STEP_SUMMARY": job / "summary.md"}
    done = gauntlet.run(*command, "--service", service, cwd=job, env=summary, expect=(0, 1))
    written = [file.read_text() for file in job.rglob("*") if file.is_file()]
    assert "clock.py, line 2" in done.stdout
    assert sum("clock.py, line 2" in text for text in written) == (1 if service == "gitlab" else 2)
    assert "divmod" not in "".join([done.stdout, done.stderr, *written])
    assert ("::notice file=clock.py,line=2," in done.stdout) == (service == "github")


def test_a_public_bundle_keeps_the_setting(clock_room):
    clock_room.assign(["./clock"], hints="none")
    clock_room.gauntlet.run("bundle", "assignment.yaml", "--ci", "gitlab", "--out", "mine")
    shipped = clock_room.gauntlet.folder / "mine/.gauntlet/assignment.yaml"
    assert yaml.safe_load(shipped.read_text())["hints"] == "none"


def test_gradescope_keeps_the_line_back_with_a_withheld_group(clock_room):
    gauntlet = clock_room.gauntlet
    gauntlet.write("clock/gauntlet.yaml", PROBLEM.replace("reveal: verdicts", "reveal: nothing"))
    clock_room.assign(["./clock"])
    gauntlet.write("submission/clock.py", ONE_TOO_MANY)
    gauntlet.write("submission_metadata.json", gradescope_metadata())
    gauntlet.run("ci", "--assignment", "assignment.yaml")
    tests = json.loads((gauntlet.folder / "results/results.json").read_text())["tests"]
    telling = [test["visibility"] for test in tests if "clock.py, line 5" in test["output"]]
    assert telling == ["after_published"]
    assert "line: 5" not in (gauntlet.folder / "results/report.yaml").read_text()
