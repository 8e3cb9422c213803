"""what a student costs who loops forever, on one pass-fail group of 20 cases, with explanations"""

import yaml
from beginners import write_searchable_problem

from measure import Bench, show

LOOPS = {
    "loop.c": "int main(void) { for (volatile int i = @;;) continue; }",
    "Main.java": "class Main { public static void main(String[] a) { for (int i = @;;) {} } }",
    "loop.py": "i = @\nwhile True:\n    pass\n",
}


def main(bench: Bench) -> None:
    write_searchable_problem(bench, "stats")
    bench.gauntlet("generate", "./stats", "--out", "cases")
    for name, text in LOOPS.items():
        # A program that ends at once does the toolchain's set-up.
        warm = bench.write(
            f"warm/{name}", text.replace(";;", ";0>1;").replace("True", "False").replace("@", "0")
        )
        bench.gauntlet("judge", "./stats", warm, allowed=(1,))
        bench.write(f"class-{name}/student/{name}", text.replace("@", "1"))
        options = ["--problem", "./stats", "--out", f"out-{name}", "--jobs", "1"]
        options += ["--time-limit", "0.05"] if bench.quick else []
        seconds = bench.gauntlet("grade", f"class-{name}", *options).seconds
        [result] = yaml.safe_load(
            (bench.folder / f"out-{name}/students/student/report.yaml").read_text()
        )["results"]
        if result["counterexample"]["verdict"] != "TLE":
            raise RuntimeError(f"the loop in {name} was not explained")
        limit = result["time_limit_seconds"]
        show(
            f"Grading {name} ÷ its time limit",
            seconds / limit,
            f"{seconds:.1f} s; limit {limit} s",
            8,
        )
