"""Problems of every format, made from a seed, and submissions that tell their settings apart.

Every problem asks for the sum of two numbers. A case may add more to it, through the program's
arguments, a file or included code, so that a right program fails if one of those is lost.
"""

import json
from dataclasses import dataclass, field

import yaml
from seeded import Chooser

# On a case whose second number is this, three of the submissions need much time, memory or output.
HEAVY = 9
# Limits that those three exceed, and limits that they keep.
SECONDS = [0.15, 0.8]
MEMORY_MIB = [24, 200]
OUTPUT_MIB = [1, 4]

C_SOURCE = r"""#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#if __has_include("included.h")
#include "included.h"
#else
#define INCLUDED 0
#endif
static int number_in(const char* name) {
  int number = 0;
  FILE* file = fopen(name, "r");
  return file && fscanf(file, "%d", &number) == 1 ? number : 0;
}
int main(int argc, char** argv) {
  FILE* named = fopen("io.in", "r");
  FILE* out = named ? fopen("io.out", "w") : stdout;
  int a, b;
  if (fscanf(named ? named : stdin, "%d %d", &a, &b) != 2) return 1;
  int sum = a + b + INCLUDED + number_in("own.txt") + number_in("included.txt");
  for (int i = 1; i < argc; ++i) sum += atoi(argv[i]);
  const char* ending = "";
  CHANGE;
  fprintf(out, "%d%s\n", sum, ending);
}
"""
C_CHANGES = {
    "right": "",
    "partly": "if (a >= 50) sum = 0",
    "wrong": "sum += 7",
    "near": 'ending = ".25"',
    "spaced": 'ending = " "',
    "slow": f"while (b == {HEAVY} && clock() < CLOCKS_PER_SEC * 0.3)",
    "hungry": f"volatile char* p = malloc(32 << 20);"
    f" for (int i = 0; b == {HEAVY} && i < 32 << 20; i += 4096) p[i] = 1",
    # Spaces after the answer, but not in a dialogue, where the checker may have ended already.
    "wordy": f'if (b == {HEAVY} && ftell(stdin) >= 0) return !fprintf(out, "%d\\n%*s", sum, 3 << 19, "")',
}
PYTHON_SOURCE = """import os, sys
if os.path.exists("io.in"):
    sys.stdin, sys.stdout = open("io.in"), open("io.out", "w")
try:
    from included import INCLUDED
except ImportError:
    INCLUDED = 0
files = [open(name).read() for name in ("own.txt", "included.txt") if os.path.exists(name)]
print(sum(map(int, input().split() + sys.argv[1:] + files), INCLUDED), flush=True)
"""
SUBMISSIONS = {
    **{f"{name}.c": C_SOURCE.replace("CHANGE", change) for name, change in C_CHANGES.items()},
    "right.py": PYTHON_SOURCE,
    "long.c": C_SOURCE.replace("CHANGE", "") + "// padding\n" * 300,
}

# A checker in the ICPC convention. It runs NEAR for an answer that is a quarter too large.
ICPC_CHECKER = """#!/bin/sh
read -r wanted <"$2"
BEFORE
read -r got
case " $* " in *" lenient "*) got=${got%.25} ;; esac
if [ "$got" = "$wanted.25" ]; then NEAR; exit 42; fi
[ "$got" = "$wanted" ] || exit 43
AFTER
exit 42
"""
# Accepts any number within a half of the sum. The conventions differ in where the output is.
C_CHECKER = """#include <stdio.h>
int main(int argc, char** argv) {
  double a, b, got;
  if (fscanf(fopen(argv[1], "r"), "%lf %lf", &a, &b) != 2) return 3;
  if (fscanf(fopen(argv[OUTPUT], "r"), "%lf", &got) != 1) return 1;
  return got < a + b - 0.5 || got > a + b + 0.5;
}
"""
HALF_MARKS = 'echo 0.5 >"$3/score_multiplier.txt"'


def icpc_checker(near="exit 43", interactive=False, passes=False, right=""):
    # The second pass asks the same again.
    again = '[ -e "$3/seen" ] || { : >"$3/seen"; cp "$1" "$3/nextpass.in"; exit 42; }\n'
    script = ICPC_CHECKER.replace("BEFORE", 'cat "$1"' if interactive else "")
    return script.replace("NEAR", near).replace("AFTER", (again if passes else "") + right)


def c_checker(convention):
    return C_CHECKER.replace("OUTPUT", "3" if convention == "hustoj" else "2")


@dataclass
class SeededProblem:
    choose: Chooser
    files: dict = field(default_factory=dict)
    # The file that is the problem, where that is not the folder.
    entry: str = ""
    # Keys that `limits` must have in any gauntlet.yaml of it. No quick submission shows these.
    compile_limits: dict = field(default_factory=dict)

    def numbers(self, heavy=False, large=False):
        """An input and its sum. `partly.c` fails the large ones."""
        a = self.choose.random.randrange(50, 99) if large else self.choose.random.randrange(1, 49)
        b = HEAVY if heavy else self.choose.random.randrange(10, 99)
        return f"{a} {b}\n", a + b

    def add_case(self, stem, extra=0, ending=".ans", **kind):
        text, total = self.numbers(**kind)
        self.files |= {f"{stem}.in": text, stem + ending: f"{total + extra}\n"}

    def add_yaml(self, name, settings):
        self.files[name] = yaml.safe_dump(settings, sort_keys=False)


def native(problem):
    choose = problem.choose
    limits = {
        "time": choose.pick("time", SECONDS),
        "memory": choose.pick("memory", MEMORY_MIB),
        "output": choose.pick("output", OUTPUT_MIB),
    }
    problem.compile_limits = {"compile_time": 45, "compile_memory": 1500}
    checks = {
        "tolerance": {"compare": {"mode": "tokens", "absolute_tolerance": 0.5}},
        "exact": {"compare": "exact"},
        "marks": {"checker": "marks.sh"},
        "arguments": {"checker": {"program": "marks.sh", "arguments": ["lenient"]}},
        "hustoj": {"checker": {"program": "checker.c", "convention": "hustoj"}},
        "interactive": {"checker": {"program": "talk.sh", "interactive": True, "passes": 2}},
    }
    problem.files |= {
        "marks.sh": icpc_checker(HALF_MARKS),
        "talk.sh": icpc_checker(interactive=True, passes=True),
        "checker.c": c_checker("hustoj"),
        "reference.sh": "#!/bin/sh\nread -r a b\necho $((a + b))\n",
        "pair.sh": "#!/bin/sh\necho $(($1 % 99)) 10\n",
    }
    groups = []
    for index, name in enumerate(["open", "second", "third"]):
        problem.add_case(f"{name}/given", heavy=index == 0, large=index == 1)
        cases = [
            {"name": "given", "input": f"{name}/given.in", "answer": f"{name}/given.ans"},
            {"name": "drawn", "generate": "pair {seed}", "weight": 3},
        ]
        group = {
            "name": name,
            "points": choose.random.randrange(5, 40),
            "scoring": choose.pick(f"{name} scoring", ["pass-fail", "sum", "min", "max"]),
            "reveal": choose.pick(name, ["cases", "verdicts", "score", "nothing"]),
            "cases": cases,
        }
        if group["scoring"] != "sum":
            del cases[1]["weight"]
        groups.append(group)
    groups[0]["reveal"] = "cases"
    if choose.maybe("require_pass"):
        groups[2]["require_pass"] = ["open"]
    check = choose.pick("check", checks)
    if check == "interactive":
        # The reference writes no answers for an interactive problem.
        for group in groups:
            del group["cases"][1]
    settings = {
        "format": "gauntlet-problem/1",
        "limits": limits | problem.compile_limits,
        "reference": "reference.sh",
        "generators": {"pair": "pair.sh"},
        **checks[check],
        **choose.pick("languages", [{}, {"languages": ["c"]}, {"strict": True}]),
        "groups": groups,
    }
    problem.add_yaml("gauntlet.yaml", settings)


def plain(problem):
    folders = problem.choose.pick("folders", [[""], ["samples/", "tests/"], ["a/", "hidden/"]])
    ending = problem.choose.pick("ending", [".ans", ".out"])
    for folder in folders:
        for name in ("1", "2", "10"):
            problem.add_case(folder + name, ending=ending, large=name == "2")


def icpc_limits(problem):
    choose = problem.choose
    limits = {
        "memory": choose.pick("memory", MEMORY_MIB),
        "output": choose.pick("output", OUTPUT_MIB),
    }
    if choose.maybe("code and compile limits"):
        limits |= {"code": 2, "compilation_time": 45, "compilation_memory": 1500}
        problem.compile_limits = {"compile_time": 45, "compile_memory": 1500}
    return limits


def add_included_files(problem):
    """Returns what they add to every sum."""
    kinds = {
        "none": {},
        "data": {"include/default/included.txt": "1000\n"},
        "code": {
            "include/c/included.h": "#define INCLUDED 1000\n",
            "include/python3/included.py": "INCLUDED = 1000\n",
        },
    }
    files = kinds[problem.choose.pick("included", kinds)]
    problem.files |= files
    return 1000 if files else 0


def add_icpc_cases(problem, extra=0):
    """Samples, and below data/secret the groups a and b. The second has two folders."""
    problem.add_case("data/sample/1", extra)
    problem.add_case("data/sample/2", extra, heavy=True)
    for stem in ("a/1", "a/2", "b/x/1", "b/x/2", "b/y/1"):
        problem.add_case(f"data/secret/{stem}", extra, heavy=stem == "a/2", large=stem == "b/x/1")


def legacy_scoring(problem):
    choose = problem.choose
    for folder, score in [("a", 20), ("b/x", 15), ("b/y", 7)]:
        settings = {
            "accept_score": score,
            "on_reject": choose.pick(f"{folder} on_reject", ["break", "continue"]),
            "grader_flags": choose.pick(folder, ["min", "always_accept sum", "always_accept avg"]),
        }
        if settings["grader_flags"].endswith("avg"):
            # An average up to the first failure is refused.
            settings["on_reject"] = "continue"
        if folder == "a" and "output_validators/v/run" not in problem.files:
            settings["output_validator_flags"] = "float_tolerance 0.5"
        problem.add_yaml(f"data/secret/{folder}/testdata.yaml", settings)
    for folder in ("secret", "secret/b"):
        flags = ["always_accept sum", "accept_if_any_accepted max", "always_accept avg", "sum"]
        settings = {"on_reject": "continue", "grader_flags": choose.pick(folder, flags)}
        problem.add_yaml(f"data/{folder}/testdata.yaml", settings)
    problem.add_yaml("data/sample/testdata.yaml", {"accept_score": 0})


def icpc_legacy(problem):
    choose = problem.choose
    settings = {"limits": icpc_limits(problem)}
    seconds = choose.pick("time", SECONDS)
    problem.files |= choose.pick(
        "time limit",
        [
            {".timelimit": f"{seconds}\n"},
            {"domjudge-problem.ini": f"timelimit = {seconds}\n"},
            {"submissions/accepted/right.c": SUBMISSIONS["right.c"]},
        ],
    )
    add_icpc_cases(problem, add_included_files(problem))
    validation = choose.pick("validation", ["default", "custom", "custom interactive"])
    if validation == "default":
        settings["validator_flags"] = choose.pick("flags", ["", "space_change_sensitive"])
    else:
        settings |= {"validation": validation, "validator_flags": "lenient"}
        problem.files["output_validators/v/run"] = icpc_checker(interactive="int" in validation)
    if choose.pick("scoring", [True, True, False]):
        settings["type"] = "scoring"
        legacy_scoring(problem)
    problem.add_yaml("problem.yaml", settings)


def icpc_legacy_scores(problem):
    """The validator gives each case its score."""
    add_icpc_cases(problem)
    problem.files[".timelimit"] = "0.8\n"
    problem.files["output_validators/v/run"] = icpc_checker(
        near='echo 2.5 >"$3/score.txt"', right='echo 6 >"$3/score.txt"'
    )
    problem.add_yaml("problem.yaml", {"type": "scoring", "validation": "custom score"})
    legacy_scoring(problem)
    if problem.choose.maybe("range"):
        problem.add_yaml("data/testdata.yaml", {"range": "0 100"})


def modern_settings(problem, types):
    choose = problem.choose
    limits = icpc_limits(problem)
    seconds = choose.pick("time", SECONDS)
    if choose.pick("derived time limit", [False, False, True]):
        limits["time_resolution"] = seconds
        problem.files["submissions/accepted/right.c"] = SUBMISSIONS["right.c"]
    else:
        limits["time_limit"] = seconds
    settings = {"problem_format_version": "2025-09", "name": "Sum", "type": types, "limits": limits}
    languages = ["all", ["c", "python3", "csharp"], ["c", "haskell", "bash"]]
    settings["languages"] = choose.pick("languages", languages)
    if choose.pick("time factors", [False, False, True]):
        settings["keywords"] = ["language-time-factors"]
    problem.add_yaml("problem.yaml", settings)


def modern_scoring(problem):
    choose = problem.choose
    aggregations = ["pass-fail", "sum", "min"]
    for folder, score in [("a", 30), ("b", 70)]:
        settings = {"max_score": score, "score_aggregation": choose.pick(folder, aggregations)}
        if folder == "b" and choose.maybe("require_pass"):
            settings["require_pass"] = "sample"
        problem.add_yaml(f"data/secret/{folder}/test_group.yaml", settings)
    if choose.pick("worst group", [False, False, True]):
        problem.add_yaml("data/secret/test_group.yaml", {"score_aggregation": "min"})


def icpc_2025(problem):
    """Single cases have arguments, files and flags of their own, among the samples too."""
    scoring = problem.choose.pick("scoring", [True, True, False])
    modern_settings(problem, ["scoring" if scoring else "pass-fail"])
    extra = add_included_files(problem)
    add_icpc_cases(problem, extra)
    for folder in ("data/sample", "data/secret/a"):
        problem.add_case(f"{folder}/args", extra + 300)
        problem.add_yaml(f"{folder}/args.yaml", {"args": ["100", "200"]})
        problem.add_case(f"{folder}/files", extra + 500)
        problem.files[f"{folder}/files.files/own.txt"] = "500\n"
    flags = problem.choose.pick("flags", [["float_tolerance", "0.5"], ["space_change_sensitive"]])
    for stem in ("sample/1", "secret/a/1"):
        problem.add_yaml(f"data/{stem}.yaml", {"output_validator_args": flags})
    if scoring:
        modern_scoring(problem)


def icpc_2025_scores(problem):
    """The validator gives partial marks, in one of the two score files."""
    modern_settings(problem, ["scoring"])
    add_icpc_cases(problem)
    near = problem.choose.pick("score file", [HALF_MARKS, 'echo 2.5 >"$3/score.txt"'])
    problem.files["output_validator/run"] = icpc_checker(near)
    problem.add_yaml("data/secret/a/1.yaml", {"output_validator_args": ["lenient"]})
    for folder, score in [("a", 30), ("b", 70)]:
        aggregation = problem.choose.pick(folder, ["sum", "min"])
        settings = {"max_score": score, "score_aggregation": aggregation}
        problem.add_yaml(f"data/secret/{folder}/test_group.yaml", settings)


def icpc_2025_dialogue(problem):
    """The validator talks to the submission, or has it run twice, or both."""
    options = [["interactive"], ["multi-pass"], ["interactive", "multi-pass"]]
    types = problem.choose.pick("type", options)
    scoring = problem.choose.maybe("scoring")
    modern_settings(problem, [*types, "scoring" if scoring else "pass-fail"])
    add_icpc_cases(problem)
    problem.files["output_validator/run"] = icpc_checker(
        interactive="interactive" in types, passes="multi-pass" in types
    )
    if scoring:
        modern_scoring(problem)


def hydro(problem):
    choose = problem.choose
    for name in "12345":
        problem.add_case(name, heavy=name in "13", large=name == "4")
    one, two, three, four, five = ({"input": f"{n}.in", "output": f"{n}.ans"} for n in "12345")
    seconds, memory = choose.pick("time", SECONDS), choose.pick("memory", MEMORY_MIB)
    # The third case has the other limit of each pair.
    three["time"] = f"{SECONDS[1 - SECONDS.index(seconds)]}s"
    three["memory"] = f"{MEMORY_MIB[1 - MEMORY_MIB.index(memory)]}m"
    types = ["min", "max", "sum"]
    subtasks = [
        {"id": 1, "score": 20, "type": choose.pick("first", types), "cases": [one, two]},
        {"id": 2, "score": 50, "type": "sum", "cases": [three | {"score": 35}, four]},
        {"id": 3, "score": 30, "if": [choose.pick("if", [1, 2])], "time": "2s", "cases": [five]},
    ]
    checks = {
        "default": {},
        "strict": {"checker_type": "strict"},
        "hustoj": {"checker_type": "hustoj", "checker": "checker.c"},
        "kattis": {"checker_type": "kattis", "checker": "checker.sh"},
    }
    problem.files |= {"checker.c": c_checker("hustoj"), "checker.sh": icpc_checker(HALF_MARKS)}
    settings = {
        "time": f"{seconds}s",
        "memory": f"{memory}m",
        **checks[choose.pick("check", checks)],
        **choose.pick("files", [{}, {"filename": "io"}]),
        **choose.pick("languages", [{}, {"langs": ["c", "cs"]}, {"langs": ["c", "py.py3", "hs"]}]),
        "subtasks": subtasks,
    }
    problem.add_yaml("config.yaml", settings)


def luogu(problem):
    choose = problem.choose
    settings = {}
    for number in range(1, 5):
        problem.add_case(f"sum{number}", ending=".out", heavy=number < 3, large=number == 3)
        settings[f"sum{number}.in"] = {
            "timeLimit": round(1000 * SECONDS[(number + choose.seed) % 2]),
            "memoryLimit": 1024 * choose.pick(f"memory {number}", MEMORY_MIB),
            "score": choose.random.randrange(5, 30),
            "subtaskId": number // 3,
        }
    if choose.maybe("checker"):
        problem.files["checker.cpp"] = c_checker("testlib")
    problem.add_yaml("config.yml", settings)


def qduoj(problem):
    choose = problem.choose
    scores = []
    for name in "123":
        problem.add_case(f"testcase/{name}", ending=".out", heavy=name == "1", large=name == "2")
        score = choose.random.randrange(5, 40)
        scores.append({"score": score, "input_name": f"{name}.in", "output_name": f"{name}.out"})
    checker = {"language": "C", "code": c_checker("qduoj")}
    settings = {
        "title": "Sum",
        "time_limit": round(1000 * choose.pick("time", SECONDS)),
        "memory_limit": choose.pick("memory", MEMORY_MIB),
        "rule_type": choose.pick("rule", ["ACM", "OI"]),
        "spj": checker if choose.maybe("checker") else None,
        "test_case_score": scores,
    }
    problem.files["problem.json"] = json.dumps(settings)


def fps(problem):
    choose = problem.choose
    parts = [
        "<title>Sum</title>",
        f'<time_limit unit="ms">{round(1000 * choose.pick("time", SECONDS))}</time_limit>',
        f'<memory_limit unit="mb">{choose.pick("memory", MEMORY_MIB)}</memory_limit>',
    ]
    tag = choose.pick("cases", ["test", "test", "sample"])
    for number in range(3):
        text, total = problem.numbers(heavy=number == 0, large=number == 1)
        parts.append(f"<{tag}_input>{text}</{tag}_input><{tag}_output>{total}</{tag}_output>")
    if choose.maybe("checker"):
        parts.append(f'<spj language="C"><![CDATA[{c_checker("hustoj")}]]></spj>')
    problem.entry = "sum.xml"
    problem.files[problem.entry] = f"<fps><item>{''.join(parts)}</item></fps>"


KINDS = {
    make.__name__: make
    for make in (
        native,
        plain,
        icpc_legacy,
        icpc_legacy_scores,
        icpc_2025,
        icpc_2025_scores,
        icpc_2025_dialogue,
        hydro,
        luogu,
        qduoj,
        fps,
    )
}


def seeded_problem(kind, seed):
    problem = SeededProblem(Chooser(kind, seed))
    KINDS[kind](problem)
    return problem
