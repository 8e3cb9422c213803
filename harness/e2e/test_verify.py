"""`gauntlet verify` on a sound problem, and on one broken in each way that it should notice."""

import os
import pty
import subprocess

import pytest
import yaml

from support import SUM_C

HEADERS = "".join(f"#include <{name}.h>\n" for name in ("stdio", "stdlib", "string", "time"))


def program(body):
    return f"{HEADERS}int main(int argc, char** argv) {{\n{body}\n}}\n"


def solution(answer, before=""):
    return program(f'long a, b; scanf("%ld %ld", &a, &b); {before} printf("%ld\\n", {answer});')


def generator(seed):
    return program(f'srand({seed}); int a = rand() % 999; printf("%d %d\\n", a, rand() % 999);')


def busy(seconds):
    """Spends this much CPU time, however fast the machine is, on the case that starts with 500."""
    return solution("a + b", f"while (a == 500 && clock() < {seconds} * CLOCKS_PER_SEC) {{}}")


def checker(body):
    """An ICPC checker, with `want` from the answer and `got` and `read` from the output."""
    return program(
        'long want, got; char rest; fscanf(fopen(argv[2], "r"), "%ld", &want);'
        f'int read = scanf("%ld %c", &got, &rest); {body}'
    )


VALIDATOR = program("""
  char text[64] = "", again[64]; long a, b, most = atol(strchr(argv[1], '=') + 1);
  fread(text, 1, 63, stdin);
  if (sscanf(text, "%ld %ld", &a, &b) != 2) return 43;
  sprintf(again, "%ld %ld\\n", a, b);
  if (a < 0 || b < 0 || a > most || b > most) { fputs("out of range", stderr); return 43; }
  return strcmp(text, again) ? 43 : 42;""")

FILES = {
    "reference.c": SUM_C,
    "brute.c": solution("a", "while (b--) a++;"),
    "validator.c": VALIDATOR,
    "generator.c": generator("atol(argv[argc - 1] + 5)"),
    "wrong.c": solution("(a + b) % 100"),
}
SMALL = {
    "name": "small",
    "points": 40,
    "bounds": {"most": 9},
    "cases": [{"name": "a", "text": "1 2\n"}, {"name": "b", "text": "9 9\n"}],
}
LARGE = {
    "name": "large",
    "points": 60,
    "cases": [{"name": "a", "text": "500 1\n"}, {"name": "b", "text": "70 70\n"}],
}
WRONG = {"program": "wrong.c", "verdict": "WA", "score": 40, "mistake": "Only two digits."}
GENERATED = [SMALL, {**LARGE, "cases": [*LARGE["cases"], {"name": "random", "generate": "pair"}]}]


def write_problem(gauntlet, files=None, **settings):
    """The problem of adding two numbers, with some files and settings replaced."""
    for name, text in {**FILES, **(files or {})}.items():
        gauntlet.write(f"sum/{name}", text)
    whole = {
        "format": "gauntlet-problem/1",
        "bounds": {"most": 999},
        "reference": "reference.c",
        "brute_force": "brute.c",
        "validator": "validator.c",
        "groups": [SMALL, LARGE],
        "solutions": [WRONG],
        **settings,
    }
    kept = {key: value for key, value in whole.items() if value is not None}
    gauntlet.write("sum/gauntlet.yaml", yaml.safe_dump(kept, sort_keys=False))


def generated(source=FILES["generator.c"]):
    return {
        "files": {"generator.c": source},
        "generators": {"pair": "generator.c"},
        "groups": GENERATED,
    }


def with_cases(group, *inputs):
    return {**group, "cases": [{"name": f"c{i}", "text": text} for i, text in enumerate(inputs)]}


def verify(gauntlet, *arguments, expect):
    return gauntlet.report("verify", "sum", *arguments, expect=expect)["problems"][0]


def findings(found, kind):
    return [(check["name"], item["cause"]) for check in found["checks"] for item in check[kind]]


def test_a_sound_problem_passes_and_shows_which_cases_catch_what(gauntlet):
    write_problem(gauntlet, **generated())
    gauntlet.run("generate", "sum", "--lock")
    found = verify(gauntlet, expect=0)
    assert found["sound"]
    assert [c["name"] for c in found["checks"] if c["status"] != "passed"] == ["ladder"]
    reference, wrong = found["solutions"]
    assert (reference["verdict"], reference["score"], reference["caught_by"]) == ("AC", 100, [])
    assert wrong["caught_by"][:2] == ["large/a", "large/b"]
    assert found["timing"]["suggested_limit"] == 1
    assert "sum is sound: 0 errors, 0 warnings." in gauntlet.run("verify", "sum").stdout


SLOW = {"program": "slow.c", "verdict": "TLE", "score": 40}
DEFECTS = {
    "generator seeded from the clock": (
        generated(generator("time(0) * 31337")),
        ("generators", "large/random is not deterministic"),
    ),
    "generator crashes": (
        generated(program('fputs("last words", stderr); abort();')),
        ("cases", "last words"),
    ),
    "input outside its group's bounds": (
        {"groups": [with_cases(SMALL, "1 2\n", "10 1\n"), LARGE]},
        ("cases", "out of range"),
    ),
    "validator accepts anything": (
        {"files": {"validator.c": program("return 42;")}},
        ("validator", "the validator accepts stray bytes"),
    ),
    "brute force disagrees": (
        {"files": {"brute.c": solution("a + b + (a == 9)")}},
        ("brute-force", "disagrees with the answer on small/b"),
    ),
    "brute force crashes": (
        {"files": {"brute.c": program("abort();")}},
        ("brute-force", "gets RTE on small/a"),
    ),
    "answer file is wrong": (
        {
            "files": {"a.ans": "4\n"},
            "groups": [{**SMALL, "cases": [{"name": "a", "text": "1 2\n", "answer": "a.ans"}]}],
        },
        ("solutions", "should get AC but gets WA on small/a"),
    ),
    "wrong solution passes": (
        {"files": {"wrong.c": solution("a + b + (a == 77)")}},
        ("solutions", "should get WA but gets AC"),
    ),
    "solution does not compile": (
        {"files": {"wrong.c": program("undeclared_name++;")}},
        ("solutions", "undeclared_name"),
    ),
    "score differs": (
        {"solutions": [{**WRONG, "score": 0}]},
        ("solutions", "should score 0 but scores 40"),
    ),
    "mistake costs nothing": (
        {
            "groups": [SMALL, {**LARGE, "points": 0}],
            "solutions": [{"program": "wrong.c", "verdict": "WA"}],
        },
        ("solutions", "loses no points"),
    ),
    "checker accepts empty output": (
        {"checker": "c.c", "files": {"c.c": checker("return read < 1 || got == want ? 42 : 43;")}},
        ("checker", "the checker accepts empty output"),
    ),
    "checker accepts truncated output": (
        {"checker": "c.c", "files": {"c.c": checker("return read < 1 || got == want ? 42 : 43;")}},
        ("checker", "accepts output without its last token"),
    ),
    "checker accepts padded output": (
        {"checker": "c.c", "files": {"c.c": checker("return read > 0 && got == want ? 42 : 43;")}},
        ("checker", "accepts output with an extra number"),
    ),
    "checker crashes on a word": (
        {
            "checker": "c.c",
            "files": {
                "c.c": checker("if (!read) abort(); return read == 1 && got == want ? 42 : 43;")
            },
        },
        ("checker", "given a word in place of the first number"),
    ),
    "right solution near the limit": (
        {
            "files": {"near.c": busy(0.3)},
            "limits": {"time": 0.5},
            "solutions": [{"program": "near.c", "verdict": "AC"}],
        },
        ("time-limit", "on large/a, so a slower machine may fail it"),
    ),
    "slow solution near the limit": (
        {"files": {"slow.c": busy(0.49)}, "limits": {"time": 0.4}, "solutions": [SLOW]},
        ("time-limit", "on large/a, so a faster machine may pass it"),
    ),
    "ladder does not rise": (
        {
            "solutions": [
                {"program": "brute.c", "verdict": "AC", "step": 1},
                {"program": "reference.c", "verdict": "AC", "step": 2},
            ]
        },
        ("ladder", "step 2 scores 100, no more than the 100 of step 1"),
    ),
}


@pytest.mark.parametrize("defect", DEFECTS)
def test_each_defect_fails_with_its_own_message(gauntlet, defect):
    changes, (check, message) = DEFECTS[defect]
    write_problem(gauntlet, **changes)
    found = verify(gauntlet, expect=1)
    errors = findings(found, "errors")
    assert not found["sound"]
    assert any(name == check and message in cause for name, cause in errors), errors


WEAKNESSES = {
    "one case catches": (
        {"groups": [SMALL, with_cases(LARGE, "500 1\n", "20 20\n")]},
        ("mistakes", "only one case catches this mistake: large/c0"),
    ),
    "duplicate": (
        {"groups": [SMALL, with_cases(LARGE, "500 1\n", "70 70\n", "9 9\n")]},
        ("duplicates", "large/c2 has the same input as small/b"),
    ),
    "lopsided": (
        {"groups": [SMALL, with_cases(LARGE, *(f"{a} {100 - a}\n" for a in range(8)))]},
        ("answers", "lopsided: 8 of 10 are `100`"),
    ),
    "constant earns a group": (
        {"groups": [with_cases(SMALL, "1 2\n", "2 1\n"), LARGE]},
        ("answers", "always prints `3` earns group 'small'"),
    ),
    "no validator": ({"validator": None}, ("validator", "no validator")),
    "validator skips white space": (
        {
            "files": {
                "validator.c": program(
                    'int n; return scanf("%d %d %c", &n, &n, &n) == 2 ? 42 : 43;'
                )
            }
        },
        ("validator", "accepts a CRLF line end"),
    ),
}


@pytest.mark.parametrize("weakness", WEAKNESSES)
def test_each_weakness_is_a_warning(gauntlet, weakness):
    changes, (check, message) = WEAKNESSES[weakness]
    write_problem(gauntlet, **changes)
    warnings = findings(verify(gauntlet, expect=0), "warnings")
    assert any(name == check and message in cause for name, cause in warnings), warnings


def test_a_changed_generator_departs_from_the_lock(gauntlet):
    write_problem(gauntlet, **generated())
    gauntlet.run("generate", "sum", "--lock")
    verify(gauntlet, "--seed", "exam", expect=0)
    gauntlet.write("sum/generator.c", generator("atol(argv[argc - 1] + 5) + 1"))
    [(check, cause)] = findings(verify(gauntlet, expect=1), "errors")
    assert check == "lock" and "large/random" in cause
    assert verify(gauntlet, "--seed", "exam", expect=1)["seed"] == "exam"


def test_a_clearly_slow_solution_leaves_the_margin(gauntlet):
    write_problem(gauntlet, files={"slow.c": busy(60)}, limits={"time": 0.2}, solutions=[SLOW])
    slowest = verify(gauntlet, expect=0)["timing"]["fastest_too_slow"]
    assert slowest == {"program": "slow.c", "case": "large/a", "seconds": 0.3, "stopped": True}


def test_every_unreadable_problem_is_named_with_exit_code_2(gauntlet):
    errors = gauntlet.run("verify", "first-missing", "second-missing", expect=2).stderr
    assert "first-missing" in errors and "second-missing" in errors


# Right, but only thanks to a branch that no case in SMALL or LARGE takes.
BRANCHING = """#include <stdio.h>
int main(void) {
  long a, b;
  scanf("%ld %ld", &a, &b);
  long sum = a;
  if (a > 600) sum += b;
  else sum = b + a;
  printf("%ld\\n", sum);
}
"""


def write_thinned_problem(gauntlet):
    write_problem(
        gauntlet,
        files={"reference.c": BRANCHING},
        generators={"pair": "generator.c"},
        stress=["pair"],
    )


def test_mutation_finds_the_hole_in_thinned_cases_and_fills_it(gauntlet):
    write_thinned_problem(gauntlet)
    before = (gauntlet.folder / "sum/gauntlet.yaml").read_text()
    mutation = verify(gauntlet, "--mutate", expect=1)["mutation"]
    assert (gauntlet.folder / "sum/gauntlet.yaml").read_text() == before
    holes = {hole["change"]: hole for hole in mutation["holes"]}
    hole = holes["`+=` becomes `=`"]
    assert (hole["file"], hole["line"], hole["group"]) == ("reference.c", 6, "large")
    assert hole["after"] == "if (a > 600) sum = b;"
    a, b = map(int, hole["counterexample"]["input"].split())
    assert a > 600 and int(hole["counterexample"]["expected"]) == a + b
    assert "`>` becomes `>=`" in [survivor["change"] for survivor in mutation["survivors"]]
    assert mutation["killed"] > 0

    shown = gauntlet.run("verify", "sum", "--add-cases", expect=1)
    assert "+ if (a > 600) sum = b;" in shown.stdout and "Added" in shown.stderr
    assert verify(gauntlet, "--mutate", expect=0)["mutation"]["holes"] == []


@pytest.mark.unsanitized
def test_mutation_takes_a_source_as_windows_saves_it(gauntlet):
    write_thinned_problem(gauntlet)
    clean = verify(gauntlet, "--mutate", expect=1)["mutation"]
    gauntlet.write("sum/reference.c", "\ufeff" + BRANCHING.replace("\n", "\r\n"))
    assert verify(gauntlet, "--mutate", expect=1)["mutation"]["holes"] == clean["holes"]


def test_mutation_warns_where_it_proves_little(gauntlet):
    asserts = "".join(f'_Static_assert({n} * 2 == {2 * n}, "");\n' for n in range(1, 4))
    write_problem(gauntlet, files={"reference.c": f"void check(void) {{{asserts}}}\n{BRANCHING}"})
    warnings = str(findings(verify(gauntlet, "--mutate", expect=0), "warnings"))
    assert "most mutants did not compile" in warnings and "no input was sought" in warnings


@pytest.mark.parametrize("reply", ["y", "n"])
@pytest.mark.unsanitized
def test_a_terminal_is_asked_before_cases_are_added(gauntlet, reply):
    write_thinned_problem(gauntlet)
    ours, theirs = pty.openpty()
    os.write(ours, f"{reply}\n".encode())
    command = [gauntlet.binary, "verify", "sum", "--mutate"]
    streams = {"stdin": theirs, "stderr": theirs, "stdout": subprocess.DEVNULL}
    subprocess.run(command, cwd=gauntlet.folder, env=gauntlet.environment(), check=False, **streams)
    os.close(theirs)
    os.close(ours)
    assert (gauntlet.folder / "sum/cases/large/mutant.in").exists() == (reply == "y")


@pytest.mark.unsanitized
def test_a_new_problem_verifies_as_it_stands(gauntlet):
    gauntlet.run("new", "problem", "labs/best-run/")
    found = gauntlet.report("verify", "labs/best-run", expect=0)["problems"][0]
    assert found["problem"] == "best-run"
    assert findings(found, "warnings") == []


@pytest.mark.parametrize("name", ["taken", "taken/notes.txt", "taken/notes.txt/inner", "a\nb", ""])
def test_a_new_problem_overwrites_nothing_and_needs_a_usable_name(gauntlet, name):
    gauntlet.write("taken/notes.txt", "mine")
    gauntlet.run("new", "problem", name, expect=2)
    assert [path.name for path in gauntlet.folder.rglob("*")] == ["taken", "notes.txt"]


def test_a_case_that_brings_its_answer_is_validated_too(gauntlet):
    given = {"name": "given", "input": "a.in", "answer": "a.ans"}
    files = {"a.in": "5000 1\n", "a.ans": "5001\n"}
    write_problem(gauntlet, files, groups=[SMALL, {**LARGE, "cases": [given]}])
    assert "out of range" in findings(verify(gauntlet, expect=1), "errors")[0][1]


def test_no_output_replaces_one_of_the_teachers_files(gauntlet):
    own = {"name": "own", "input": "cases/large/random-1.in"}
    settings = generated()
    settings["groups"] = [{**LARGE, "cases": [own, {"name": "r", "generate": "pair"}]}]
    settings["files"] |= {own["input"]: "7 7\n"}
    write_problem(gauntlet, **settings)
    gauntlet.write("lab.yaml", "format: gauntlet-assignment/1\nproblems: [./sum]\n")
    files = [*(gauntlet.folder / "sum").rglob("*.*"), gauntlet.folder / "lab.yaml"]
    before = [path.read_bytes() for path in files]
    for command in (
        "generate sum --out sum/cases --group large --count 1",
        "judge sum --report sum/wrong.c sum/brute.c",
        "verify sum --report sum/gauntlet.yaml",
        "bundle lab.yaml --ci gradescope --out lab.yaml",
    ):
        gauntlet.run(*command.split(), expect=2)
    assert [path.read_bytes() for path in files] == before


def test_more_cases_are_not_those_of_the_exam_with_that_seed(gauntlet):
    random = {"name": "random", "generate": "pair", "count": 2}
    write_problem(gauntlet, **generated() | {"groups": [{**LARGE, "cases": [random]}]})
    gauntlet.run("generate", "sum", "--seed", "s", "--out", "exam")
    gauntlet.run(
        "generate", "sum", "--seed", "s", "--out", "more", "--group", "large", "--count", 2
    )
    assert len({path.read_text() for path in gauntlet.folder.glob("*/large/*.in")}) == 4
