"""how many inputs a stress test tries in a second, with one job"""

import shlex

import yaml
from beginners import program, write_searchable_problem

from measure import ROOT, Bench, python_itself, show

PROBLEM = "rooks"
SUBMISSION = ROOT / "reference" / PROBLEM / "right" / "backtracking.cpp"
SHELL_LOOP = """
for ((i = 0; i < $1; i++)); do
  ./generator ${calls[i / 4 % ${#calls[@]}]} seed=$i >input
  ./reference <input >answer
  ./submission <input >output
  cmp -s answer output || exit 1
done
"""
PYTHON_LOOP = """
for ((i = 0; i < $1; i++)); do
  "$2" stats/make.py 10 seed=$i >input
  "$2" stats/reference.py <input >answer
  "$2" stats.py <input | cmp -s - answer || exit 1
done
"""


def shell_rate(bench: Bench, count: int) -> float:
    """The same programs and generator calls. Compiling them is not counted."""
    folder = ROOT / "cases" / PROBLEM
    problem = yaml.safe_load((folder / "gauntlet.yaml").read_text())
    (generator,) = problem["generators"].values()
    sources = {
        "generator": folder / generator,
        "reference": folder / problem["reference"],
        "submission": SUBMISSION,
    }
    for name, source in sources.items():
        bench.run("g++", "-std=c++20", "-O2", "-I", ROOT / "generators/kit", "-o", name, source)
    bounds = [f"{name}={value}" for name, value in problem["bounds"].items()]
    calls = [" ".join(call.split()[1:] + bounds) for call in problem["stress"]]
    script = f"calls=({shlex.join(calls)}){SHELL_LOOP}"
    return count / bench.run("bash", "-c", script, "loop", count).seconds


def stress_rate(bench: Bench, count: int) -> float:
    options = ("--jobs", "1", "--runs", str(count))
    return count / bench.gauntlet("stress", PROBLEM, SUBMISSION, *options).seconds


def all_in_python(bench: Bench, count: int) -> None:
    write_searchable_problem(bench, "stats")
    submission = bench.write(*program("Python", 1))
    few = count // 10
    shell = few / bench.run("bash", "-c", PYTHON_LOOP, "loop", few, python_itself()).seconds
    options = ("--jobs", "1", "--runs", count)
    ours = count / bench.gauntlet("stress", "./stats", submission, *options, cache="empty").seconds
    detail = f"{ours:.0f} against {shell:.0f} a second, over {count:,} inputs"
    show("The same with three programs in Python, cold cache", ours / shell, detail, None, 5)


def main(bench: Bench) -> None:
    count = 200 if bench.quick else 20000
    shell = shell_rate(bench, count // 10)
    for measure, target in (("cold cache, compiling included", 4), ("warm cache", None)):
        ours = stress_rate(bench, count)
        detail = f"{ours:.0f} against {shell:.0f} a second, over {count:,} inputs"
        show(f"Inputs a second ÷ shell loop, {measure}", ours / shell, detail, None, target)
    all_in_python(bench, 20 if bench.quick else 1000)
