"""What teachers and students see of a fix. The students are made up."""

import html
import re

import pytest
import yaml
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
