"""what a student costs who loops forever, on one pass-fail group of 20 cases, with explanations"""

import yaml
from beginners import write_searchable_problem

from measure import Bench, show

# With 1 for @ they never end, and with 0 they end at once.
LOOPS = {
    "loop.c": "int main(void) { for (volatile int i = @; i > 0;) continue; }",
    "Main.java": "class Main { public static void main(String[] a) { for (int i = @; i > 0;); } }",
    "loop.py": "while @ > 0:\n    pass\n",
}


def grade_loop(bench: Bench, name: str, text: str) -> None:
    # Another program does the toolchain's set-up.
    other = bench.write(f"other/{name}", text.replace("@", "0"))
    bench.gauntlet("judge", "./stats", other, allowed=(1,))
    bench.write(f"class-{name}/student/{name}", text.replace("@", "1"))
    options = ["--problem", "./stats", "--out", f"out-{name}", "--jobs", "1", "--no-fixes"]
    options += ["--time-limit", "0.2"] if bench.quick else []
    seconds = bench.gauntlet("grade", f"class-{name}", *options).seconds
    report = bench.folder / f"out-{name}/students/student/report.yaml"
    [result] = yaml.safe_load(report.read_text())["results"]
    if result["counterexample"]["verdict"] != "TLE":
        raise RuntimeError(f"the loop in {name} was not explained")
    limit = result["time_limit_seconds"]
    show(f"Grading {name} ÷ its time limit", seconds / limit, f"{seconds:.1f} s for {limit} s", 8)


def main(bench: Bench) -> None:
    write_searchable_problem(bench, "stats")
    bench.gauntlet("generate", "./stats", "--out", "cases")
    for name, text in LOOPS.items():
        grade_loop(bench, name, text)
