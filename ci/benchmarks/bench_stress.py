"""how many inputs a stress test tries in a second, with one job"""

import shlex

import yaml

from measure import ROOT, Bench, show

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


def main(bench: Bench) -> None:
    count = 200 if bench.quick else 20000
    shell = shell_rate(bench, count // 10)
    for measure, target in (("cold cache, compiling included", 4), ("warm cache", None)):
        ours = stress_rate(bench, count)
        detail = f"{ours:.0f} against {shell:.0f} a second, over {count:,} inputs"
        show(f"Inputs a second ÷ shell loop, {measure}", ours / shell, detail, None, target)
