"""What students get: the pages, the plain files and the self-check, and nothing else."""

import json
import re
import shutil
import subprocess
import tarfile

import pytest
import yaml
from browser import Browser

from support import ROOT, Gauntlet, cases_of, needs

# Packing a copy of the sanitized program takes most of a minute.
pytestmark = pytest.mark.unsanitized

# Each secret has the word SECRET in it, or the number 7777.
FILES = {
    "assignment.yaml": """format: gauntlet-assignment/1
title: Lab <1>
problems: [{problem: ./add, weight: 2}, ./copy, ./closed]
languages: [python, c]
seed: SECRET-seed
roster: roster.csv
time_zone: Asia/Shanghai
deadline: 2026-03-04 23:59
late: {percent_per_day: 10, max_percent: 50}
marks: {file: marks.csv, items: {style: 20}}
extensions: {SECRET-1: 2026-03-08}
overrides: [{student: SECRET-1, score: 1, reason: SECRET}]
adjustments: [{student: SECRET-1, points: -1, reason: SECRET}]
""",
    "roster.csv": "id,name\nSECRET-1,Made Up\n",
    "marks.csv": "id,style,comment\nSECRET-1,3,SECRET\n",
    "add/gauntlet.yaml": """format: gauntlet-problem/1
statements: {en: en.md, zh: zh.pdf}
submit: add.py
reference: SECRET.py
picture: picture.py
generators: {pairs: pairs.py}
starter: starter/
groups:
  - {name: sample, points: 0, reveal: cases, cases: [{name: long, input: long.in}, {name: short, text: "1 2\\n"}]}
  - name: main
    points: 50
    cases: [{name: SECRET-fixed, text: "7777 1\\n"}, {name: SECRET-drawn, generate: pairs}]
  - {name: unit, points: 20, tests: test_hidden.py}
  - {name: rules, points: 10, require_pass: sample, forbid: [eval]}
  - {name: SECRET-group, points: 20, reveal: nothing, cases: [{name: a, text: "7777 2\\n"}]}
""",
    "add/SECRET.py": "print(sum(map(int, open(0).read().split())))  # SECRET\n",
    "add/pairs.py": "import sys; print(sys.argv[-1][-6:], 1)  # SECRET\n",
    "add/picture.py": "print('board\\n#.\\n##')  # SECRET\n",
    "add/test_hidden.py": "import unittest\nclass T(unittest.TestCase):\n  def test_SECRET(s): pass\n",
    "add/long.in": "".join(f"{n}\n" for n in range(3000)),
    "add/starter/add.py": "print(0)\n",
    "add/starter/add.py~": "print(3)  # SECRET\n",
    "add/en.md": "# Add\n<!-- SECRET -->\n\nPrint $a_1+a_2$. ![dot](dot.svg) [key](SECRET.py)\n\n"
    "<script>alert(1)</script>\n\n```\n" + "wide " * 60 + "\n```\n",
    "add/dot.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>',
    "add/zh.pdf": "%PDF-1.4",
    "copy/gauntlet.yaml": """format: gauntlet-problem/1
submit: copy.py
groups:
  - name: tool
    points: 100
    reveal: cases
    cases:
      - {name: one, args: a b, files: {a: {text: "roses\\n"}}, expect: "", writes: {b: {text: "roses\\n"}}}
""",
    "closed/hidden/SECRET.in": "7777\n",
    "closed/hidden/SECRET.ans": "7777\n",
    "closed/README.md": "SECRET",
}


def write_course(gauntlet):
    for name, text in FILES.items():
        gauntlet.write(name, text)


def check(gauntlet, handout, *arguments):
    """Runs the script as a student would, with no Gauntlet on the PATH."""
    env = gauntlet.environment(PATH="/usr/bin:/bin", XDG_CACHE_HOME=gauntlet.folder / "cache")
    command = ["sh", handout / "check", *arguments]
    return subprocess.run(command, env=env, capture_output=True, text=True, check=False)


@pytest.fixture(scope="module")
def course(tmp_path_factory, shared_cache, gauntlet_binary):
    gauntlet = Gauntlet(gauntlet_binary, tmp_path_factory.mktemp("handout"), shared_cache)
    write_course(gauntlet)
    done = gauntlet.run("handout", "assignment.yaml", "--out", "out")
    assert "closed: has no case that students may see" in done.stderr
    return gauntlet


def test_nothing_of_the_teachers_is_in_it(course):
    out = course.folder / "out"
    course.run("generate", "add", "--seed", "SECRET-seed", "--out", "final")
    drawn = (course.folder / "final/main/SECRET-drawn.in").read_bytes()
    secret = re.compile(b"SECRET|\\b7777\\b|2026-03-08|" + re.escape(drawn))
    for path in out.rglob("*"):
        assert not secret.search(bytes(path.relative_to(out))), path
        if path.is_file() and path.suffix != ".gz":
            assert not secret.search(path.read_bytes()), path
            assert bytes(course.folder) not in path.read_bytes(), path
    with tarfile.open(out / ".gauntlet/gauntlet.tar.gz") as judge:
        assert not [name for name in judge.getnames() if re.search("/(reference|cases)/", name)]
    assert (out / "problems/add/samples/main/practice-1.ans").exists()
    assert all(any(folder.iterdir()) for folder in out.glob("work/*"))


def test_the_check_shows_failed_cases_in_full_and_gives_no_score(course, tmp_path):
    mine = shutil.copytree(course.folder / "out", tmp_path / "my lab")
    (mine / "work/copy/copy.py").write_text("open('b', 'w').write('tulips')")
    done = check(course, mine)
    assert done.returncode == 1, done.stderr
    long = f"--- Input\n{FILES['add/long.in']}--- Expected output\n4498500\n--- Your output\n0\n"
    assert long in done.stdout
    assert "--- Command\n./copy a b\n--- File a\nroses\n" in done.stdout
    assert "--- Expected file b\nroses\n" in done.stdout
    assert "--- Your file b\ntulips\n" in done.stdout
    assert "all cases are hidden: closed." in done.stdout
    assert done.stdout.endswith("Hidden cases count too, for add.\n")

    shutil.copy(course.folder / "add/SECRET.py", mine / "work/add/add.py")
    done = check(course, mine, "--problem", "add")
    assert done.returncode == 0 and re.search(r"passed +4 of 4", done.stdout), done.stdout


@needs("chromium")
def test_the_pages_in_a_browser(course, tmp_path):
    out = course.folder / "out"
    browser = Browser(tmp_path)
    try:
        browser.open(out / "index.html", width=360)
        assert browser.texts("h1") == ["Lab <1>"]
        assert "2026-03-04 23:59:59 +08:00" in browser.texts("#deadline")[0]
        assert browser.texts("#problems td.number") == ["200", "100", "100", "20", "420"]
        browser.open(out / "problems/add/statement.html", width=360)
        assert browser.texts("math msub") == ["a1", "a2"]
        assert browser.run("document.images[0].naturalWidth") == 9
        assert "<script>alert(1)</script>" in browser.texts(".statement")[0]
        assert browser.texts("#submit td") == ["Python 3 add.py", "10 s", "288 MiB"]
        assert "eval" in browser.texts("#points code")
        assert len(browser.texts(".board")) == 1
        assert browser.run("document.documentElement.scrollWidth") <= 360
        assert browser.happened("Log.entryAdded") == []
        for address in browser.run("[...document.links].map(a => a.getAttribute('href'))"):
            assert (out / "problems/add" / address).exists(), address
        browser.call("Emulation.setEmulatedMedia", media="print")
        cut = "[...document.querySelectorAll('pre')].some(e => e.scrollWidth > e.clientWidth)"
        assert not browser.run(cut)
    finally:
        browser.close()
    assert (out / "problems/add/statement.zh.pdf").read_text() == FILES["add/zh.pdf"]


def test_a_second_run_takes_back_what_is_now_hidden_and_keeps_the_teachers_files(gauntlet):
    write_course(gauntlet)
    command = ("handout", "copy", "--out", "out", "--no-check")
    gauntlet.run(*command)
    page = gauntlet.folder / "out/index.html"
    written = page.read_text()
    page.write_text(written + "edited")
    assert "index.html" in gauntlet.run(*command, expect=2).stderr
    page.write_text(written)

    gauntlet.write("out/work/copy/copy.py", "the answer")
    gauntlet.write("copy/gauntlet.yaml", FILES["copy/gauntlet.yaml"].replace(": cases", ": score"))
    assert "1 file of yours: work/copy/copy.py" in gauntlet.run(*command).stderr
    assert not (gauntlet.folder / "out/problems/copy/samples").exists()


@pytest.mark.parametrize(
    ("starter", "code"),
    [
        ('"""Mine."""\nfor n in (1,\n  2):  # TODO\n\tn += 1\n\nprint( n )\n', 2),
        ("for n in (1, 2):\n  n += 1\n  print(n)\n", 0),
    ],
)
def test_a_reference_in_the_starter_is_refused_in_any_layout(gauntlet, starter, code):
    gauntlet.write("p/ref.py", "for n in (1, 2):\n  n += 1\nprint(n)\n")
    gauntlet.write("p/start.py", starter)
    gauntlet.write(
        "p/gauntlet.yaml",
        "format: gauntlet-problem/1\nreference: ref.py\nstarter: start.py\n"
        'groups: [{name: a, points: 1, reveal: cases, cases: [{name: a, text: "1"}]}]',
    )
    done = gauntlet.run("handout", "p", "--out", "out", "--no-check", expect=code)
    assert ("the starter" in done.stderr) == (code == 2)
    assert (gauntlet.folder / "out").exists() == (code == 0)


def test_a_provided_header_is_no_cause_for_a_warning(gauntlet):
    median = ROOT / "ci/examples/assignments/median"
    assert "median.h" not in gauntlet.run("handout", median, "--out", "out", "--no-check").stderr


def test_the_check_builds_as_if_the_hidden_cases_were_there(gauntlet):
    example = ROOT / "ci/examples/assignments/number-lines"
    gauntlet.run("handout", example, "--out", "out")
    text = (example / "wrong/exit_zero.c").read_text()
    gauntlet.write("out/work/number-lines/number.c", text)
    shown = gauntlet.run("check", "--handout", "out", expect=1).stdout
    assert "freopen" not in shown
    assert "--- Your standard error\ncannot open a file\n" in shown
    assert "--- Your standard error\nusage: ./number FROM TO\n" in shown


def test_the_check_says_that_it_shows_no_dialogue(gauntlet):
    gauntlet.write("p/talk.py", "import sys; sys.exit(43)")
    gauntlet.write(
        "p/gauntlet.yaml",
        "format: gauntlet-problem/1\nchecker: {program: talk.py, interactive: true}\n"
        'groups: [{name: a, points: 1, reveal: cases, cases: [{name: a, text: "1", expect: ""}]}]',
    )
    gauntlet.run("handout", "p", "--out", "out")
    gauntlet.write("out/work/p/p.py", "input()")
    assert "The dialogue is not shown" in gauntlet.run("check", "--handout", "out", expect=1).stdout


def test_rules_are_told_but_not_checked_where_only_hidden_tests_call_the_code(gauntlet):
    write_course(gauntlet)
    groups = (
        "[{name: unit, points: 9, tests: test_hidden.py}, {name: r, points: 1, forbid: [eval]}]"
    )
    gauntlet.write(
        "add/gauntlet.yaml", f"format: gauntlet-problem/1\nsubmit: add.py\ngroups: {groups}"
    )
    assert "no self-check" in gauntlet.run("handout", "add", "--out", "out").stderr
    assert "<code>eval</code>" in (gauntlet.folder / "out/problems/add/statement.html").read_text()


@pytest.mark.parametrize("problem", ["plain", "hydro", "qduoj", "fps.xml"])
def test_the_statement_of_another_format_is_found(gauntlet, problem):
    for folder in ("plain", "hydro/testdata", "qduoj/testcase"):
        gauntlet.write(f"{folder}/1.in", "1")
        gauntlet.write(f"{folder}/1.out", "1")
    gauntlet.write("plain/statement.md", "Print *it*.")
    gauntlet.write("hydro/problem.yaml", "title: Echo")
    gauntlet.write("hydro/problem_zh.md", "Print *it*.")
    gauntlet.write("hydro/problem_solution.md", "SECRET")
    html = "Print <em>it</em>."
    export = {"time_limit": 1000, "memory_limit": 64, "description": {"value": html}}
    gauntlet.write("qduoj/problem.json", json.dumps(export))
    case = "<test_input>1</test_input><test_output>1</test_output>"
    gauntlet.write(
        "fps.xml", f"<fps><item><description><![CDATA[{html}]]></description>{case}</item></fps>"
    )
    gauntlet.run("handout", problem, "--out", "out", "--no-check")
    (page,) = gauntlet.folder.glob("out/problems/*/*.html")
    assert html in page.read_text()


@pytest.mark.full
def test_the_check_agrees_with_grade_on_every_example(gauntlet):
    examples = sorted((ROOT / "ci/examples/assignments").iterdir())
    settings = {"format": "gauntlet-assignment/1", "problems": list(map(str, examples))}
    gauntlet.write("assignment.yaml", yaml.safe_dump(settings))
    gauntlet.run("handout", "assignment.yaml", "--out", "out")
    for student in ("right", "starter", "wrong"):
        work = shutil.copytree(gauntlet.folder / "out/work", gauntlet.folder / "class" / student)
        for example in examples if student != "starter" else []:
            problem = yaml.safe_load((example / "gauntlet.yaml").read_text())
            wrong = min((example / "wrong").iterdir())
            source = wrong if student == "wrong" else example / problem["reference"]
            shutil.copy(source, work / example.name / problem.get("submit", source.name))
    gauntlet.run(
        "grade",
        "class",
        "--assignment",
        "assignment.yaml",
        "--out",
        "graded",
        "--no-explain",
        "--all-cases",
    )

    def verdicts(results):
        return {
            (result["problem"], group["name"], case["name"]): case["verdict"]
            for result in results
            for group in result["groups"]
            for case in group.get("cases", [])
        }

    for student in ("right", "starter", "wrong"):
        done = check(
            gauntlet, gauntlet.folder / "out", gauntlet.folder / "class" / student, "--report", "-"
        )
        assert done.returncode == (student != "right"), done.stdout + done.stderr
        results = yaml.safe_load(done.stdout)["results"]
        assert all(map(cases_of, results)) and len(results) == len(examples)
        graded = gauntlet.folder / "graded/students" / student / "report.yaml"
        final = verdicts(yaml.safe_load(graded.read_text())["results"])
        assert verdicts(results).items() <= final.items()
