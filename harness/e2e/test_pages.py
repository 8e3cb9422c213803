"""The overview and the feedback pages in a real browser, explanations and --challenge."""

import re
import subprocess
import sys
from urllib.parse import unquote, urlparse

import pytest
from classroom import HALF_RIGHT, RIGHT, WRONG, Classroom

from support import ROOT, SUM_C, Gauntlet, needs

MARKUP = "<img src=x onerror=alert(1)>'\"{{title}}&amp;"
GENERATOR = """#include <stdio.h>
#include <stdlib.h>
int main(int c,char**v){srand(atol(v[c-1]+5));printf("%d %d\\n",rand()%9,rand()%9);}"""
PICTURE = '#include <stdio.h>\nint main(void){puts("<img> board\\n#.\\n##");}'
PROBLEM = """format: gauntlet-problem/1
reference: right.c
picture: picture.c
generators: {pairs: pairs.c}
stress: [pairs]
groups:
  - {name: sample, points: 0, reveal: cases, cases: [{name: shown, text: "1 10\\n"}]}
  - {name: open, points: 50, cases: [{name: listed, text: "1 10\\n"}, {name: too, text: "10 1\\n"}]}
  - {name: closed, points: 50, reveal: score, cases: [{name: secret-name, text: "31337 10\\n"}]}
solutions: [{program: wrong.c, verdict: WA, score: 0, mistake: It <img> subtracts.}]
"""


@pytest.fixture(scope="module")
def room(tmp_path_factory, shared_cache, gauntlet_binary):
    """One class, graded with explanations and --challenge."""
    room = Classroom(Gauntlet(gauntlet_binary, tmp_path_factory.mktemp("pages"), shared_cache))
    programs = {"right.c": RIGHT, "wrong.c": WRONG, "pairs.c": GENERATOR, "picture.c": PICTURE}
    for name, text in {"gauntlet.yaml": PROBLEM, **programs}.items():
        room.gauntlet.write(f"add/{name}", text)
    shout = 'puts("</td></pre><script>alert(1)</script><img>\\033[1m\\xff");'
    room.hand_in(
        {
            "alice/add.c": RIGHT,
            "bob/add.c": WRONG,
            "twin/mine.c": WRONG,
            "eleven/add.c": HALF_RIGHT,
            "lucky/add.c": SUM_C.replace("a+b", "a==b?0:a+b"),
            "leaks/add.c": SUM_C.replace("printf", 'fprintf(stderr,"%ld",a);if(a>99)b=0;printf'),
            f"{MARKUP}/<img>.c": f"#include <stdio.h>\nint main(void){{{shout}}}",
            f"typo{'o' * 90}/add.c": "#error <img> " + "long " * 60,
        }
    )
    override = {"student": MARKUP, "problem": "add", "score": 7, "reason": MARKUP}
    room.assign(["add"], title=MARKUP, seed="secret-seed", overrides=[override])
    room.printed = room.grade("--challenge", explain=True).stdout
    return room


def feedback(room, student):
    return room.out / "students" / room.student(student)["folder"] / "feedback.html"


def test_feedback_shows_no_hidden_case_no_seed_and_nobody_else(room):
    assert "31337" in feedback(room, "leaks").with_name("report.yaml").read_text()
    for student in ("leaks", "eleven", "bob", "lucky"):
        page = feedback(room, student).read_text()
        assert not re.search(r"3133|3134|secret-|listed|alice|twin|challenge|review", page)


def test_a_challenge_gives_the_case_to_add_and_changes_no_grade(room):
    challenged = {
        r["student"]: r["challenge"] for r in room.report()["results"] if "challenge" in r
    }
    assert list(challenged) == ["lucky"]
    assert len(set(challenged["lucky"]["input"].split())) == 1
    assert room.column()["lucky"] == "100"

    case = re.search(r"- (\{name: challenge-.*\})", room.printed)[1]
    room.gauntlet.write(
        "add/gauntlet.yaml", PROBLEM.replace("[{name: listed", f"[{case}, {{name: listed")
    )
    assert room.gauntlet.judge("add", "class/lucky/add.c")["score"] == 50


def test_no_explain_skips_explanations(room):
    room.grade(out="plain")
    assert "subtracts" in feedback(room, "bob").read_text()
    assert (
        "subtracts" not in (room.gauntlet.folder / "plain/students/bob/feedback.html").read_text()
    )


@needs("chromium")
@pytest.mark.unsanitized
class TestInChromium:
    @pytest.mark.parametrize("width", [1280, 360])
    def test_markup_stays_text_and_each_page_fits_and_stands_alone(self, room, browser, width):
        for page in [room.out / "index.html", *room.out.glob("students/*/*.html")]:
            browser.open(page, width)
            assert browser.run("document.querySelectorAll('img, script').length") == 1
            browser.run("document.querySelectorAll('details').forEach(one => one.open = true)")
            assert MARKUP in browser.texts("header")[0]
            assert browser.run("document.documentElement.scrollWidth") <= width
            assert len(browser.happened("Network.requestWillBeSent")) == 1
            assert (
                browser.happened("Runtime.exceptionThrown") + browser.happened("Log.entryAdded")
                == []
            )
        browser.open(feedback(room, MARKUP), width)
        assert "</td></pre><script>alert(1)</script><img>\\x1B[1m\\xFF" in browser.texts(".diff td")

    def test_the_table_sorts_filters_and_links(self, room, browser):
        def type_in(text):
            browser.run("document.getElementById('filter').select()")
            browser.call("Input.insertText", text=text)
            return browser.texts("#students tbody a")

        browser.open(room.out / "index.html")
        totals = sorted(room.column().values(), key=float)
        for expected in (totals, totals[::-1]):
            browser.run("document.querySelectorAll('#students th button')[1].click()")
            assert browser.texts("#students td.number b") == expected
        assert type_in("LUCK") == ["lucky"]
        assert type_in("CE") == ["typo" + "o" * 90]
        assert browser.texts("#shown") == ["1 of 8"]
        links = browser.run("[...document.links].map(link => link.href)")
        assert {unquote(urlparse(link).path) for link in links if "/students/" in link} == {
            str(page) for page in room.out.glob("students/*/review.html")
        }

    def test_the_overview_counts_and_clusters(self, room, browser):
        browser.open(room.out / "index.html")
        assert browser.texts(".histogram b") == ["4", "", "", "", "", "2", "", "", "", "2"]
        assert browser.texts(".rate") == ["sample50%", "open50%", "closed25%"]
        assert "It <img> subtracts." in browser.texts("#mistakes li")[0]
        assert browser.texts("#mistakes li:first-child a") == ["bob", "twin"]
        assert browser.texts("#copies a") == ["bob", "twin"]
        assert browser.texts("#challenges a") == ["lucky"]

    def test_feedback_draws_the_counterexample_and_the_diff(self, room, browser):
        browser.open(feedback(room, "bob"))
        assert (len(browser.texts(".board i")), len(browser.texts(".board .blocked"))) == (4, 1)
        a, b = map(int, browser.texts(".input pre")[0].split())
        assert browser.texts(".differs td") == ["1", str(a + b), str(a - b)]
        assert browser.texts(".boards .legend span") == [" usable square", " blocked square"]
        red = "+getComputedStyle(document.querySelector('{}')).backgroundColor.match(/\\d+/)"
        assert browser.run(red.format(".board i")) < browser.run(red.format(".board .blocked"))

    def test_the_input_can_be_copied(self, room, browser):
        browser.open(feedback(room, "bob"))
        browser.run("addEventListener('copy', e => copied = e.clipboardData.getData('text'))")
        click = "document.querySelector('.input button').click()"
        browser.call("Runtime.evaluate", expression=click, userGesture=True)
        assert browser.texts(".input button")[0] == "Copied"
        assert browser.run("copied") == browser.texts(".input pre")[0]

    def test_the_dots_are_explained_and_hidden_cases_have_numbers(self, room, browser):
        browser.open(feedback(room, "bob"))
        assert browser.run("[...document.querySelectorAll('.cases i')].map(dot => dot.title)") == [
            "shown: wrong answer",
            "hidden case 1: wrong answer",
            "hidden case 2: skipped",
        ]
        assert browser.texts(".groups td:first-child") == ["sample", "openall or nothing", "closed"]
        assert len(browser.texts(".dots span")) == 3

    def test_a_common_mistake_leads_to_its_problem_and_input(self, room, browser):
        browser.open(room.out / "index.html", 360)
        browser.follow("document.querySelector('#mistakes a').click()")
        assert browser.texts("h1") == ["bob"]
        assert "It <img> subtracts." in browser.texts(":target .diagnosis")[0]
        place = "document.querySelector(':target .input').getBoundingClientRect()"
        assert 0 < browser.run(f"{place}.top") < browser.run(f"{place}.bottom") < 800


@pytest.mark.full
def test_the_example_class(gauntlet):
    example = ROOT / "ci/examples/class"
    subprocess.run(
        [sys.executable, example / "make_download.py", gauntlet.folder / "a.zip"], check=True
    )
    gauntlet.run("grade", "a.zip", "--assignment", example / "assignment.yaml", "--out", "out")
    grades = [
        row["Lab 3: Backtracking (5501)"] for row in Classroom(gauntlet).table("canvas-import.csv")
    ]
    assert grades[1:] == [
        "9.94",
        "6.78",
        "8.86",
        "9.84",
        "3.44",
        "3.62",
        "6.06",
        "5.69",
        "0",
        "9.88",
    ]
