"""Programs as tools: arguments, files, exit codes, standard error, patterns and shell lines."""

import pytest
import yaml

from site_setup import Setting
from support import cases_of, needs

START = "format: gauntlet-problem/1\n"
COPY = """#!/bin/sh
[ $# = 2 ] || { echo "usage: $0 FROM TO" >&2; exit 1; }
cat "$1" >"$2"
"""
COPY_CASES = """
- {name: usage, args: [], exit: 1, expect: "", stderr: {contains: usage}}
- {name: copy, args: [a.txt, b.txt], files: {a.txt: a.txt}, expect: "", writes: {b.txt: a.txt}}
- {name: piped, run: "{program} a.txt b && sort b", files: a.txt, expect: "alpha\\nbeta\\n"}
"""


def problem(gauntlet, cases, top="", group="reveal: cases"):
    """A problem in which each case is worth one point."""
    items = cases.strip().splitlines()
    head = f"groups:\n- name: g\n  points: {len(items)}\n  scoring: sum\n  {group}\n  cases:\n"
    text = START + top + "\n" + head + "".join(f"  {item}\n" for item in items)
    return gauntlet.write("p/gauntlet.yaml", text).parent


def outcomes(gauntlet, script, key="verdict", name="s.sh"):
    result = gauntlet.judge("p", gauntlet.write(name, script))
    return [case.get(key) for case in cases_of(result)]


def error_of(gauntlet, cases, top=""):
    problem(gauntlet, cases, top)
    return gauntlet.run("judge", "p", gauntlet.write("s.sh", COPY), expect=2).stderr


@pytest.fixture
def copy(gauntlet):
    gauntlet.write("p/a.txt", "beta\nalpha\n")
    return problem(gauntlet, COPY_CASES)


@pytest.mark.parametrize(
    "setting", [Setting(t, False) for t in ("namespaces", "landlock")], ids=str
)
def test_each_rule_fails_its_own_case(site):
    site.write("p/a.txt", "beta\nalpha\n")
    problem(site, COPY_CASES)
    assert outcomes(site, COPY) == ["AC"] * 3
    for old, new, messages in [
        ("exit 1", "exit 0", ["the exit code is 0, and must be 1", None]),
        ("usage", "help", ['standard error must contain "usage", but it is "help: ./p', None]),
        (" >&2", "", ["line 1: expected the end of the output, got usage:", None]),
        ('>"$2"', ">b", [None, "the program did not write the file b.txt"]),
        ('cat "$1" >', 'sort "$1" >', [None, "b.txt, line 1: expected beta, got alpha"]),
        ('cat "$1" >"$2"', 'ln -s "$1" "$2"', [None, "the program did not write the file b.txt"]),
    ]:
        found = outcomes(site, COPY.replace(old, new), "message")
        pairs = zip(found[:2], messages, strict=True)
        assert [text and text[: len(start or "")] for text, start in pairs] == messages
        assert found[2] is None


@needs("gcc")
def test_a_crash_is_never_a_wanted_exit_code(gauntlet):
    problem(
        gauntlet,
        """
- {name: a, exit: nonzero}
- {name: b, exit: any, expect: ""}
- {name: c, exit: nonzero, run: "{program}; exit $?"}
- {name: d, exit: 3}
""",
    )
    assert outcomes(gauntlet, "int main(void){return 3;}", name="a.c") == ["AC"] * 4
    assert outcomes(gauntlet, "int main(void){}", name="b.c") == ["WA", "AC", "WA", "WA"]
    crash = "#include <stdlib.h>\nint main(void){abort();}"
    assert outcomes(gauntlet, crash, name="c.c") == ["RTE"] * 4


@needs("gcc", "python3")
@pytest.mark.parametrize("tier", ["namespaces", "landlock"])
def test_a_usage_message_may_hold_the_programs_name(gauntlet, tier):
    problem(
        gauntlet,
        "- {name: a, exit: 1, expect: {matches: '^Usage: (\\./caesar|caesar\\.py) key$'}}",
        "name: caesar",
    )
    in_c = '#include <stdio.h>\nint main(int n,char**v){printf("Usage: %s key",*v);return 1;}'
    in_python = "import sys\nprint('Usage:', sys.argv[0], 'key')\nsys.exit(1)\n"
    programs = gauntlet.write("hw-1.c", in_c), gauntlet.write("hw 2.py", in_python)
    gauntlet.run("judge", "p", *programs, "--isolation", tier)


def test_written_text_follows_the_mode_and_other_data_must_be_the_same(gauntlet):
    gauntlet.write("p/crlf", b"\xef\xbb\xbfa b\r\n")
    gauntlet.write("p/utf16", "a b\r\n".encode("utf-16"))
    gauntlet.write("p/data", b"\0 \n")
    problem(
        gauntlet,
        """
- {name: crlf, writes: {t: crlf}}
- {name: utf16, writes: {t: utf16}}
- {name: inline, writes: {t: {text: a  b}}}
- {name: prompts, compare: ending, writes: {t: {text: b}}}
- {name: data, writes: {d: data}}
""",
    )
    script = "#!/bin/sh\necho done; echo a b >t; printf '\\0%s\\n' >d\n"
    assert outcomes(gauntlet, script) == ["AC", "AC", "AC", "WA", "WA"]
    assert outcomes(gauntlet, script.replace("%s", " "))[-1] == "AC"


def test_every_byte_of_a_binary_answer_counts(gauntlet):
    gauntlet.write("p/data", b"\1\0\0\0\n")
    problem(gauntlet, "- {name: a, answer: data}")
    script = "#!/bin/sh\nprintf '\\1\\0\\0\\0END'\n"
    found = [
        outcomes(gauntlet, script.replace("END", end))[0] for end in ("\\n", "\\r", "\\n\\n", "")
    ]
    assert found == ["AC", "WA", "WA", "WA"]


def test_a_case_that_the_reference_fails_too_settles_no_score(gauntlet, copy):
    gauntlet.write("p/reference.sh", COPY)
    for student, script in [("ann", COPY), ("bob", COPY.replace("exit 1", "exit 0"))]:
        gauntlet.write(f"class/{student}/p.sh", script)

    def unsettled(cases):
        problem(gauntlet, cases, "reference: reference.sh")
        report = gauntlet.report("grade", "class", "--problem", "p", "--out", "out")
        return [bool(result.get("unsettled")) for result in report["results"]]

    assert unsettled(COPY_CASES) == [False, False]
    assert unsettled(COPY_CASES.replace("files: {a.txt: a.txt}, ", "")) == [True, True]
    assert "The reference fails case g/copy too" in (gauntlet.folder / "out/index.html").read_text()


def test_a_folder_of_files_keeps_its_names(gauntlet):
    gauntlet.write("p/data/deep/1.txt", "one\n")
    problem(
        gauntlet,
        """
- {name: same, files: [data/], args: data/deep/1.txt, expect: one}
- {name: moved, files: {in: data}, args: in/deep/1.txt, expect: one}
- {name: inline, files: {x: {text: two}}, args: x, expect: two}
""",
    )
    assert outcomes(gauntlet, '#!/bin/sh\ncat "$1"\n') == ["AC"] * 3


ASKING_THE_REFERENCE = """
- {name: usage, exit: reference, stderr: {reference: true}}
- {name: copy, args: a.txt b.txt, files: a.txt, writes: [b.txt]}
- {name: quiet, exit: 1}
"""


def test_the_reference_gives_only_what_a_case_asks_for(gauntlet, copy):
    gauntlet.write("p/reference.sh", COPY)
    problem(gauntlet, ASKING_THE_REFERENCE, "reference: reference.sh")
    assert outcomes(gauntlet, COPY) == ["AC"] * 3
    assert outcomes(gauntlet, COPY.replace("FROM", "A")) == ["WA", "AC", "AC"]
    assert outcomes(gauntlet, COPY.replace("cat", "sort")) == ["AC", "WA", "AC"]
    assert outcomes(gauntlet, COPY.replace("exit", "echo; echo no; exit")) == ["WA", "AC", "WA"]
    gauntlet.write("p/reference.sh", COPY.replace("cat", "sort"))
    assert outcomes(gauntlet, COPY) == ["AC", "WA", "AC"]
    gauntlet.write("p/reference.sh", COPY.replace("exit 1", "exit 2"))
    said = error_of(gauntlet, ASKING_THE_REFERENCE, "reference: reference.sh")
    assert "g/quiet: the reference exited with 2, which 'exit' does not allow" in said


def test_a_changed_expectation_is_judged_again_and_breaks_the_lock(gauntlet, copy):
    assert outcomes(gauntlet, COPY) == ["AC"] * 3
    gauntlet.run("generate", "p", "--lock")
    gauntlet.write("p/b.txt", "beta\n")
    changed = COPY_CASES.replace("b.txt: a.txt", "b.txt: b.txt").replace("usage}", "Usage}")
    problem(gauntlet, changed.replace("sort b", "cat b"))
    assert outcomes(gauntlet, COPY) == ["WA"] * 3
    said = gauntlet.run("verify", "p", expect=1).stdout
    assert "g/usage differs from the lock" in said and "g/copy differs from the lock" in said


def test_the_validator_spares_cases_without_input_and_those_that_want_an_error(gauntlet):
    gauntlet.write("p/never.sh", "#!/bin/sh\nexit 43\n")
    problem(
        gauntlet, "- {name: a, expect: ''}\n- {name: b, text: x, exit: 1}", "validator: never.sh"
    )
    assert outcomes(gauntlet, "#!/bin/sh\nexit 1\n") == ["RTE", "AC"]
    assert "rejects" in error_of(
        gauntlet, "- {name: a, text: x, expect: ''}", "validator: never.sh"
    )


def test_a_missing_command_of_the_teachers_is_no_score(gauntlet):
    problem(gauntlet, "- {name: a, run: '{program} | no-such-filter | cat', expect: x}")
    result = gauntlet.judge("p", gauntlet.write("s.sh", "#!/bin/sh\necho x\n"), expect=3)
    assert "'no-such-filter', which is not installed" in result["message"]
    assert result.get("score") is None


@needs("python3")
def test_the_shell_never_reads_a_students_file_name(gauntlet):
    problem(gauntlet, "- {name: a, args: ['a b'], run: '{program} c', expect: a b/c}")
    script = "import sys\nprint('/'.join(sys.argv[1:]))\n"
    assert outcomes(gauntlet, script, name="x'; echo $(id) {scratch}.py") == ["AC"]


def test_cases_that_check_different_things_do_not_contradict(gauntlet):
    problem(gauntlet, "- {name: a, expect: x}\n- {name: b, expect: {contains: y}}")
    result = gauntlet.judge("p", gauntlet.write("s.sh", "#!/bin/sh\necho y\n"))
    assert (result["score"], result.get("flags")) == (1, None)


def test_rules_are_handed_down_and_can_be_taken_back(gauntlet):
    gauntlet.write("p/x.ans", "x\n")
    problem(
        gauntlet,
        """
- {name: usual}
- {name: own, answer: x.ans, stderr: {}}
- {name: layout, expect: " x", compare: layout, stderr: {}}
- {name: loose, expect: " x", stderr: {}}
""",
        "expect: {contains: x}\nstderr: ''\ncompare: ending",
    )
    assert outcomes(gauntlet, "#!/bin/sh\necho x; echo note >&2\n") == ["WA", "AC", "WA", "AC"]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("output: x", "unknown key 'output'\n  Did you mean 'expect'? It takes the text itself"),
        ("expected-output: x", "Did you mean 'expect'?"),
        ("expect: x, stdin: x", "Did you mean 'text'?"),
        ("expect: x, ExitCode: 1", "Did you mean 'exit'?"),
        ("expect: x, timeout: 1", "limits: {time: 2"),
        ("expect: {regex: x}", "Did you mean 'matches'?"),
        ("expect: x, compare: included", "Write 'expect: {contains: …}'"),
        ("expect: x, input: 1 2", "For the data itself, write 'text'."),
        ("answer: '5'", "For the data itself, write 'expect'."),
        ("expect: {matches: '('}", "this is not a pattern: missing )"),
        ("expect: {matches: '(?<!\\d)4'}", "RE2 cannot look ahead or behind"),
        ("expect: {contains: ''}", "'contains' is empty"),
        ("expect: {contains: }", "'contains' has no value"),
        ("expect: [a, b]", "'expect' cannot be a list"),
        ("expect: x, answer: gauntlet.yaml", "since the case has an 'answer'"),
        ("exit: 256", "must be at most 255"),
        ("exit: non-zero", "Did you mean 'nonzero'?"),
        ("exit: any", "has no 'answer' or 'expect'"),
        ("writes: [b.txt]", "takes a value from the 'reference'"),
        ("writes: {../b: gauntlet.yaml}", "is not a place in the working folder"),
        ("expect: x, files: {all: .}", "and not the problem"),
        ("expect: x, run: ./a.out", "Write {program} where"),
    ],
)
def test_a_mistake_in_a_case_names_its_line_and_remedy(gauntlet, keys, words):
    said = error_of(gauntlet, f"- {{name: a, {keys}}}")
    assert "gauntlet.yaml:9:" in said and words in said


HINTED = """
- {name: a, args: in.txt, files: {in.txt: {text: 7000001}}, expect: 7000002, hint: <b>Add</b> one.}
"""


@pytest.mark.parametrize(
    ("reveal", "shown"),
    [("cases", {"hint", "case"}), ("verdicts", {"hint"}), ("score", set())],
)
def test_hints_commands_and_files_follow_reveal(gauntlet, reveal, shown):
    problem(gauntlet, HINTED, group=f"reveal: {reveal}")
    for student in ("ann", "bob"):
        gauntlet.write(f"class/{student}/p.sh", '#!/bin/sh\ncat "$1"\n')
    gauntlet.run("grade", "class", "--problem", "p", "--out", "out")
    page = (gauntlet.folder / "out/students/ann/feedback.html").read_text()
    stored = "out/students/ann/report.yaml"
    report = gauntlet.run("report", stored, "--for-student", "--format", "yaml").stdout
    assert ("&lt;b&gt;Add" in page, "<b>Add" in report) == ("hint" in shown,) * 2
    for secret in ("7000001", "7000002", "./p in.txt"):
        assert (secret in page, secret in report) == ("case" in shown,) * 2


@pytest.mark.unsanitized
def test_a_bundle_grades_as_the_problem_does_and_holds_nothing_hidden(gauntlet, copy):
    gauntlet.write("p/reference.sh", COPY)
    asking = ASKING_THE_REFERENCE.replace("name: ", "name: r-")
    more = "- {name: x, exit: nonzero, expect: {lacks: x}, hint: Fail.}"
    problem(gauntlet, COPY_CASES + asking.lstrip() + more, "reference: reference.sh")
    with (copy / "gauntlet.yaml").open("a") as file:
        file.write("- {name: h, points: 1, cases: [{name: a, args: x7000001, exit: 1}]}\n")
    gauntlet.write("a.yaml", "format: gauntlet-assignment/1\nproblems: [./p]\n")
    done = gauntlet.run("bundle", "a.yaml", "--ci", "gitlab", "--out", "out")
    assert "7 of 8" in done.stdout and "warning" not in done.stderr
    public = gauntlet.folder / "out/.gauntlet/problems/p"
    assert not [f for f in public.rglob("*") if f.is_file() and b"7000001" in f.read_bytes()]
    for script in (
        COPY,
        COPY.replace("FROM", "A"),
        COPY.replace("cat", "tac").replace("t 1", "t 0"),
    ):
        program = gauntlet.write("s.sh", script)
        ours, theirs = (cases_of(gauntlet.judge(place, program))[:7] for place in (copy, public))
        assert [(c["verdict"], c.get("message")) for c in ours] == [
            (c["verdict"], c.get("message")) for c in theirs
        ]


@pytest.mark.parametrize("target", ["icpc", "flat"])
def test_export_says_what_the_target_cannot_hold(gauntlet, copy, target):
    problem(gauntlet, COPY_CASES + "- {name: sum, text: '1', expect: '1', compare: numbers}")
    said = gauntlet.run("export", "p", "--format", target, "--out", "out").stdout
    for words in (
        "g/usage is left out, since the format cannot hold an exit code other than 0",
        "g/piped is left out",
        "The files under 'writes' are not checked",
        "The mode 'numbers' becomes 'tokens'",
    ):
        assert words in said
    assert len(list((gauntlet.folder / "out").rglob("*.in"))) == 2
    problem(gauntlet, "- {name: usage, exit: 1}")
    done = gauntlet.run("export", "p", "--format", target, "--out", "none", expect=2)
    assert "can hold none of its cases" in done.stderr


@needs("python3")
def test_an_exported_problem_still_minds_the_layout(gauntlet):
    problem(gauntlet, '- {name: a, text: "", expect: " *\\n***\\n"}', "compare: layout")
    gauntlet.run("export", "p", "--format", "icpc", "--out", "out")
    for picture, verdict in [(" * \\n***\\n\\n", "AC"), ("*\\n***\\n", "WA")]:
        program = gauntlet.write("s.sh", f"#!/bin/sh\nprintf '{picture}'\n")
        assert [gauntlet.judge(place, program)["verdict"] for place in ("p", "out")] == [
            verdict
        ] * 2


def test_a_report_with_commands_and_files_is_read_back(gauntlet):
    problem(gauntlet, HINTED)
    gauntlet.run("judge", "p", gauntlet.write("s.sh", COPY), "--report", "r.yaml", expect=1)
    (case,) = cases_of(yaml.safe_load((gauntlet.folder / "r.yaml").read_text())["results"][0])
    assert case["files"] == [{"name": "in.txt", "text": "7000001"}]
    said = gauntlet.run("report", "r.yaml", "--format", "markdown").stdout
    assert "command   ./p in.txt" in said and "hint      <b>Add</b> one." in said
