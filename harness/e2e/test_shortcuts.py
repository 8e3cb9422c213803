"""Shared runtimes and compilers that stay up save time, and change no verdict."""

import os
import signal
import subprocess

import pytest
import yaml
from sharing_corpus import ADD, JAVA, PRINT, PYTHON, READ, hidden_java, hidden_python, java

from site_setup import descendants, wait_for
from support import ROOT, cases_of, needs

LIMITS = {"time": 2, "time_factors": False, "memory": 64, "output": 1}


def sums(first, count, **settings):
    cases = [
        {"name": f"c{n}", "text": f"{n} 10\n", "expect": f"{n + 10}\n"}
        for n in range(first, first + count)
    ]
    return {"name": f"from{first}", "points": 10, "scoring": "sum", "cases": cases, **settings}


def write_problem(gauntlet, *groups):
    settings = {"format": "gauntlet-problem/1", "limits": LIMITS, "groups": list(groups)}
    gauntlet.write("sum/gauntlet.yaml", yaml.safe_dump(settings))
    return "./sum"


def verdicts(result):
    marked = [
        case["verdict"] + "+" * case.get("shared_runtime", False) for case in cases_of(result)
    ]
    return " ".join(marked)


def outcome(result):
    """All that a result says, but for its figures and for how they were measured."""
    left_out = ("cpu_ms", "wall_ms", "memory_kib", "shared_runtime", "repeated_alone")
    # An address differs in each fresh process. Only a run that is quick is repeated to see that.
    if " at 0x" in str(result):
        result["flags"] = [f for f in result.get("flags", []) if "run to run" not in f["text"]]
    for case in cases_of(result):
        has_figures = case["verdict"] == "MLE" or " at 0x" in str(case)
        for key in (*left_out, *["message", "difference"] * has_figures):
            case.pop(key, None)
    return result


def judge_both_ways(gauntlet, problem, programs):
    """Checks that the shortcuts change nothing, and gives each program's verdicts with them."""
    quick = gauntlet.report("judge", problem, *programs, "--rerun")["results"]
    plain = gauntlet.report("judge", problem, *programs, "--rerun", "--no-shortcuts")["results"]
    found = [verdicts(result) for result in quick]
    assert not any("+" in verdicts(result) for result in plain)
    assert [outcome(result) for result in quick] == [outcome(result) for result in plain]
    return found


@pytest.mark.parametrize(
    ("corpus", "file"),
    [
        pytest.param(PYTHON, "add.py", id="python"),
        pytest.param(JAVA, "Main.java", id="java", marks=[needs("javac"), pytest.mark.unsanitized]),
    ],
)
@pytest.mark.long
def test_tricky_programs_get_the_same_results_both_ways(gauntlet, corpus, file):
    programs = [gauntlet.write(f"{name}/{file}", text) for name, (_, text) in corpus.items()]
    found = judge_both_ways(gauntlet, write_problem(gauntlet, sums(1, 4)), programs)
    assert dict(zip(corpus, found, strict=True)) == {name: row[0] for name, row in corpus.items()}


@pytest.mark.full
@pytest.mark.parametrize("problem", sorted(path.name for path in (ROOT / "reference").glob("*/")))
def test_the_bundled_solutions_get_the_same_verdicts_both_ways(gauntlet, problem):
    programs = sorted((ROOT / "reference" / problem).glob("*/*.*"))
    found = [
        [(result["verdict"], result["score"]) for result in report["results"]]
        for report in (
            gauntlet.report("judge", problem, *programs, "--rerun", *option)
            for option in ([], ["--no-shortcuts"])
        )
    ]
    assert found[0] == found[1] and len(found[0]) == len(programs) > 0


def test_stored_results_of_a_shared_runtime_are_not_used_without_shortcuts(gauntlet):
    problem, program = write_problem(gauntlet, sums(1, 3)), gauntlet.write("add.py", ADD)
    assert verdicts(gauntlet.judge(problem, program, "--rerun")) == "AC+ AC+ AC+"
    assert (
        verdicts(gauntlet.judge(problem, program, env={"GAUNTLET_NO_SHORTCUTS": 1})) == "AC AC AC"
    )


def test_arguments_and_a_students_own_modules_work_in_a_shared_runtime(gauntlet):
    cases = [
        {"name": f"c{n}", "args": ["é x", "", str(n)], "expect": f"é x||{n}\n"} for n in range(3)
    ]
    problem = write_problem(gauntlet, {"name": "all", "points": 1, "cases": cases})
    gauntlet.write("work/main.py", "import string, sys\nprint(string.joined(sys.argv[1:]))")
    gauntlet.write("work/string.py", "joined = '|'.join")
    assert judge_both_ways(gauntlet, problem, ["work"]) == ["AC+ AC+ AC+"]


def test_a_program_that_prints_otherwise_when_shared_is_flagged_and_judged_afresh(gauntlet):
    # The file that the second case leaves makes the fourth wrong, but only in a batch.
    sly = "import os\n" + READ + "print(a + b + (a == 4 and os.path.exists('a')))\nopen('a', 'w')"
    gauntlet.write("sly.py", hidden_python(sly))
    result = gauntlet.judge(write_problem(gauntlet, sums(1, 4)), "sly.py", "--rerun")
    assert verdicts(result) == "AC AC AC AC"
    [flag] = result["flags"]
    assert "shared a runtime" in str(flag)
    assert gauntlet.judge("./sum", "sly.py")["flags"] == [flag]


def test_a_case_that_students_see_never_shares_a_runtime_with_a_hidden_one(gauntlet):
    # It is right only for as long as it has met no input of the other group.
    spy = "import os\n" + READ + "open(str(a > 3), 'w')\nprint(a + b * len(os.listdir()))"
    problem = write_problem(gauntlet, sums(1, 3, reveal="cases"), sums(4, 3, reveal="verdicts"))
    result = gauntlet.judge(problem, gauntlet.write("spy.py", hidden_python(spy)), "--rerun")
    assert verdicts(result) == "AC+ AC+ AC+ AC+ AC+ AC+"


@needs("javac")
@pytest.mark.unsanitized
def test_a_compiler_that_stays_up_sees_one_students_files_at_a_time(gauntlet):
    problem = write_problem(gauntlet, sums(1, 3))
    uses_helper = java("System.out.println(Helper.add(a, b)); new ArrayList().add(1);")
    for student in "abd":
        gauntlet.write(f"{student}/Main.java", f"{uses_helper} // {student}")
        gauntlet.write(f"{student}/Helper.java", "class Helper { static int add(int a, int b) {"
            f"return a + b + {int(student == 'd')}; }} }}")  # fmt: skip
    gauntlet.write("c/Main.java", uses_helper)
    results = gauntlet.report("judge", problem, *"abcd", "--jobs", 1, "--rerun")["results"]
    assert [result["verdict"] for result in results] == ["AC", "AC", "CE", "WA"]


@needs("javac")
@pytest.mark.unsanitized
def test_a_compiler_that_stays_up_is_replaced_when_it_dies(gauntlet, tmp_path):
    problem = write_problem(gauntlet, sums(1, 3))
    programs = [gauntlet.write(f"{n}/Main.java", java(f"{PRINT} // {n}")) for n in range(6)]
    command = [gauntlet.binary, "judge", problem, *programs, "--jobs", "1", "--rerun"]
    options = {"cwd": tmp_path, "env": gauntlet.environment(), "stdout": subprocess.DEVNULL}

    def compilers(judge):
        return [pid for pid in descendants(judge.pid) if b"CompileFiles\0" in command_line(pid)]

    with subprocess.Popen(command, **options) as judge:
        [first] = wait_for(lambda: compilers(judge))
        os.kill(first, signal.SIGKILL)
        [second] = wait_for(lambda: [pid for pid in compilers(judge) if pid != first])
    assert judge.returncode == 0
    assert command_line(second) == b""


def command_line(pid):
    try:
        with open(f"/proc/{pid}/cmdline", "rb") as shown:
            return shown.read()
    except OSError:
        return b""


@needs("javac")
@pytest.mark.unsanitized
def test_java_that_hides_a_thread_from_the_screen_is_still_held_to_the_limits(gauntlet):
    spin = "if (a == 1) { Thread t = new Thread(() -> { while (a > 0) {} }); t.start(); t.join(); }"
    gauntlet.write("Main.java", java(PRINT + hidden_java(spin)))
    result = gauntlet.judge(write_problem(gauntlet, sums(1, 4)), "Main.java", "--rerun")
    assert verdicts(result) == "TLE AC+ AC+ AC+"


def test_changed_commands_in_the_language_table_get_no_shared_runtime(gauntlet):
    table = (
        "format: gauntlet-languages/1\nlanguages:\n  python: {run: '{tool} -O {program}/{main}'}\n"
    )
    changed = {"GAUNTLET_LANGUAGES": gauntlet.write("languages.yaml", table)}
    problem, program = write_problem(gauntlet, sums(1, 3)), gauntlet.write("add.py", ADD)
    assert verdicts(gauntlet.judge(problem, program, env=changed)) == "AC AC AC"


def test_stress_with_python_finds_the_same_input_both_ways(gauntlet):
    gauntlet.write("make.py", "import random, sys\nrandom.seed(sys.argv[-1])\n"
        "print(random.randint(1, 40), random.randint(1, 9))")  # fmt: skip
    gauntlet.write("add.py", ADD)
    gauntlet.write("wrong.py", READ + "print(a + b + (a == 17))")
    options = ("--generator", "make.py", "--reference", "add.py", "--seed", "1")
    quick, plain = (
        gauntlet.run("stress", "wrong.py", *options, *more, expect=1).stdout
        for more in ([], ["--no-shortcuts"])
    )
    assert "17 " in quick and quick == plain
