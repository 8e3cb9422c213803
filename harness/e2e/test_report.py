"""Reports, read by a parser other than Gauntlet's own, and `gauntlet report`."""

import os
import xml.etree.ElementTree as ET

import pytest
import yaml

from support import SUM_C, cases_of

LOADERS = [yaml.SafeLoader, *([yaml.CSafeLoader] if yaml.__with_libyaml__ else [])]
ECHO_C = """#include <stdio.h>
int main(void) { for (int c; (c = getchar()) != EOF;) { putchar(c); fputc(c, stderr); } }"""
AWKWARD = ["no", "0123", "1:30", "~", "1e3", "- a: [b", "'\"\\", "a\x7fb", "a\x85b", "a\u2028b",
           "a\ufffeb", "\x1b[31mred", "a\x00b", "a\rb\nc", "王小明😀"]  # fmt: skip


def load_everywhere(text):
    first, *others = (yaml.load(text, loader) for loader in LOADERS)
    assert all(other == first for other in others)
    return first


def echo_problem(gauntlet, inputs):
    """Every answer differs from its input, so echoing it fails with the input on show."""
    for number, given in enumerate(inputs):
        gauntlet.write(f"echo/{number}.in", given)
    cases = [{"name": f"{n}", "input": f"{n}.in", "answer": "answer"} for n in range(len(inputs))]
    group = {"name": "yes", "points": 0.00001, "scoring": "sum", "reveal": "cases", "cases": cases}
    gauntlet.write("echo/answer", "something else\n")
    gauntlet.write(
        "echo/gauntlet.yaml", yaml.dump({"format": "gauntlet-problem/1", "groups": [group]})
    )
    return "echo"


def test_text_that_a_program_prints_loads_unchanged(gauntlet):
    problem = echo_problem(gauntlet, AWKWARD)
    done = gauntlet.run(
        "judge", problem, gauntlet.write("echo.c", ECHO_C), "--report", "-", expect=1
    )
    result = load_everywhere(done.stdout)["results"][0]
    assert [case["error_output"].rstrip("\n") for case in cases_of(result)] == AWKWARD
    assert [case["name"] for case in cases_of(result)] == [str(n) for n in range(len(AWKWARD))]
    assert result["groups"][0]["name"] == "yes"
    assert result["max_score"] == 0.00001


def test_any_bytes_survive_every_format(gauntlet):
    problem = echo_problem(gauntlet, [b"x" + bytes(range(n, n + 32)) for n in range(0, 256, 32)])
    name = os.fsdecode(b"\xff\xfe: \n#'\"\x1b\x7f\xcd\xf5.c")
    gauntlet.write(name, ECHO_C)
    gauntlet.run("judge", problem, name, "--report", "report.yaml", expect=1)
    written = (gauntlet.folder / "report.yaml").read_text()
    result = load_everywhere(written)["results"][0]
    assert result["submission"] == "\\xFF\\xFE: \n#'\"\x1b\x7f\\xCD\\xF5.c"

    assert gauntlet.run("report", "report.yaml", "--format", "yaml").stdout == written
    junit = ET.fromstring(gauntlet.run("report", "report.yaml", "--format", "junit").stdout)
    assert len(junit.findall(".//failure")) == 8
    for rendering in ("terminal", "markdown"):
        text = gauntlet.run("report", "report.yaml", "--format", rendering).stdout
        assert "wrong answer" in text and "\x1b" not in text


def test_a_stored_report_shows_what_the_run_showed(gauntlet):
    sources = [gauntlet.write("right.c", SUM_C), gauntlet.write("broken.c", "int main( {")]
    shown = gauntlet.run("judge", gauntlet.sum_problem(), *sources, "--report", "r.yaml", expect=1)
    assert gauntlet.run("report", "r.yaml").stdout == shown.stdout


def test_a_students_copy_has_no_seed(gauntlet):
    source = gauntlet.write("sum.c", SUM_C)
    gauntlet.run("judge", gauntlet.sum_problem(), source, "--seed", "hush", "--report", "r.yaml")
    assert "hush" in (gauntlet.folder / "r.yaml").read_text()
    gauntlet.run("report", "r.yaml", "--format", "yaml", "--for-student", "--out", "s.yaml")
    assert "hush" not in (gauntlet.folder / "s.yaml").read_text()


@pytest.mark.parametrize(
    ("content", "complaint"),
    [("", "is not a report"), ("format: gauntlet/2\n", "gauntlet/2"), ("a: [\n", "not valid YAML")],
)
def test_what_is_not_a_report_is_refused(gauntlet, content, complaint):
    assert complaint in gauntlet.run("report", gauntlet.write("r.yaml", content), expect=2).stderr
