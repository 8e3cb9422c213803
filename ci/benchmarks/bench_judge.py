"""what judging costs, with isolation, comparison and the report on, and no stored results"""

import itertools
import shutil
import time
from functools import partial
from pathlib import Path

from measure import Bench, Word, show

SUM_C = '#include <stdio.h>\nint main(){long a,b;scanf("%ld %ld",&a,&b);printf("%ld\\n",a+b);}'
SUM_CPP = "#include <iostream>\nint main(){long a,b;std::cin>>a>>b;std::cout<<a+b<<'\\n';}"
BUSY_SUM_C = "#include <time.h>\n" + SUM_C.replace("scanf", "while(clock()<20000);scanf")
# 100 MB, as ten million lines of ten bytes.
FLOOD_C = """#include <unistd.h>
int main(){static char b[50000];for(int i=0;i<50000;i++)b[i]=i%10==9?'\\n':'1'+i/10%9;
for(int i=0;i<2000;i++)if(write(1,b,sizeof b)!=sizeof b)return 1;}"""
SHELL_LOOP = 'for i in "$1"/*.in; do ./sum <"$i" >out; cmp -s out "${i%.in}.ans" || exit 1; done'
BUBBLEWRAP = [
    "bwrap",
    "--unshare-all",
    "--ro-bind",
    "/",
    "/",
    "--dev",
    "/dev",
    "--proc",
    "/proc",
    "./sum",
]


def build(bench: Bench, name: str, source: str, compiler: str = "gcc") -> None:
    path = bench.write(name + (".c" if compiler == "gcc" else ".cpp"), source)
    bench.run(compiler, "-O2", "-w", "-o", name, path)


NEW_LIMITS = itertools.count(2)


def write_cases(bench: Bench, count: int) -> str:
    for number in range(count):
        bench.write(f"cases-{count}/{number}.in", f"{number} 1\n")
        bench.write(f"cases-{count}/{number}.ans", f"{number + 1}\n")
    return f"cases-{count}"


def spawn_seconds(bench: Bench, count: int, *command: Word) -> float:
    return float(bench.run("./spawn_loop", count, "cases-1/0.in", *command).output)


def judge_command(cases: str, program: str, *options: Word, jobs: int = 1) -> list[Word]:
    # --rerun would also compile a source again. A new limit makes only its results stale.
    again = ["--time-limit", str(next(NEW_LIMITS))] if program.endswith(".cpp") else ["--rerun"]
    return ["judge", cases, program, *again, "--jobs", jobs, "--report", "out.yaml", *options]


def judge_seconds(bench: Bench, cases: str, program: str, *options: Word, jobs: int = 1) -> float:
    return bench.gauntlet(*judge_command(cases, program, *options, jobs=jobs)).seconds


def show_cost(measure: str, ours: float, bare: float, at_most: float | None = None) -> None:
    show(measure, ours / bare, f"{ours * 1000:.3f} ms against {bare * 1000:.3f} ms", at_most)


def cost_per_case(bench: Bench, count: int) -> None:
    cases = write_cases(bench, count)
    judge = partial(judge_seconds, bench, cases)
    bench.gauntlet("judge", "cases-1", "sum.c", "sum_cpp.cpp")
    bare, namespaces, landlock, bare_cpp, compiled = bench.medians(
        lambda: spawn_seconds(bench, count, "./sum"),
        lambda: judge("sum", "--isolation", "namespaces") / count,
        lambda: judge("sum", "--isolation", "landlock") / count,
        lambda: spawn_seconds(bench, count, "./sum_cpp"),
        lambda: judge("sum_cpp.cpp") / count,
    )
    show_cost("Case of a prebuilt program, namespaces ÷ bare spawn", namespaces, bare, 1.5)
    show_cost("Case of a prebuilt program, landlock ÷ bare spawn", landlock, bare, 1.5)
    show_cost("Case of a C++ source ÷ bare spawn of its g++ -O2 build", compiled, bare_cpp, 1.0)
    shell = bench.run("bash", "-c", SHELL_LOOP, "loop", cases).seconds / count
    show_cost("Shell loop with cmp, no isolation ÷ bare spawn", shell, bare)
    if shutil.which("bwrap"):
        show_cost(
            "bubblewrap for each run ÷ bare spawn", spawn_seconds(bench, 200, *BUBBLEWRAP), bare
        )


def start_up(bench: Bench) -> None:
    for program in ("sum", "sum_cpp.cpp"):
        # The loop repeats one command. Keeping the output has the case run each time.
        again = () if program == "sum" else ("--keep-output", "kept")
        command = [bench.binary, *judge_command("cases-1", program, *again)]
        ours, bare = bench.medians(
            partial(spawn_seconds, bench, 30, *command), lambda: spawn_seconds(bench, 300, "./sum")
        )
        kind = "prebuilt" if program == "sum" else "C++ source"
        show_cost(f"Start-up to exit, one case, {kind} ÷ bare spawn", ours, bare, 30)


def two_jobs(bench: Bench) -> None:
    cases = write_cases(bench, 100)
    one, two = bench.medians(
        *(partial(judge_seconds, bench, cases, "busy", jobs=jobs) for jobs in (1, 2)), rounds=3
    )
    show(
        "Speed-up of --jobs 2, cases of 20 ms", one / two, f"{one:.2f} s to {two:.2f} s", None, 1.7
    )


def large_output(bench: Bench) -> None:
    bench.write("large/1.in", "")
    bench.run("sh", "-c", "./flood >large/1.ans")
    # The hash of a file that has only just been written is not remembered.
    time.sleep(3)
    command = judge_command("large", "flood", "--output-limit", 128)
    first = bench.gauntlet(*command)
    ours, piped = bench.medians(
        lambda: bench.gauntlet(*command).seconds,
        lambda: bench.run("sh", "-c", "./flood | cmp - large/1.ans").seconds,
    )
    show_cost("100 MB of right output ÷ piping it to cmp", ours, piped, 2)
    show_cost("  the first time, which also hashes the answer", first.seconds, piped)
    show("  the judge's peak memory", first.peak_mib, "", 64, unit="MiB")


def many_cases(bench: Bench, few: int) -> None:
    small, large = write_cases(bench, few), write_cases(bench, 10 * few)
    base, ours = bench.medians(
        lambda: sum(judge_seconds(bench, small, "sum") for _ in range(3)) / (3 * few),
        lambda: judge_seconds(bench, large, "sum") / (10 * few),
        rounds=3,
    )
    show_cost(f"Cost per case, {10 * few:,} cases ÷ {few:,}", ours, base, 1.1)


def main(bench: Bench) -> None:
    bench.run("gcc", "-O2", "-o", "spawn_loop", Path(__file__).with_name("spawn_loop.c"))
    for name, source in (("sum", SUM_C), ("busy", BUSY_SUM_C), ("flood", FLOOD_C)):
        build(bench, name, source)
    build(bench, "sum_cpp", SUM_CPP, "g++")
    write_cases(bench, 1)
    count = 50 if bench.quick else 2000
    cost_per_case(bench, count)
    start_up(bench)
    two_jobs(bench)
    large_output(bench)
    many_cases(bench, count)
