"""each reference against plain backtracking, on the heaviest case that it finishes in a second"""

import resource
import signal
import subprocess
from functools import partial
from pathlib import Path

from measure import ROOT, Bench, show


def build(bench: Bench, problem: str, source: str) -> Path:
    program = bench.folder / f"{problem}-{Path(source).stem}"
    bench.run("g++", "-std=gnu++20", "-O2", "-o", program, ROOT / "reference" / problem / source)
    return program


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def seconds_on(program: Path, case: Path, limit: int = 60) -> float:
    """CPU time, start-up included; 0 if the program is killed at the limit."""
    set_limit = partial(resource.setrlimit, resource.RLIMIT_CPU, (limit, limit))
    with case.open() as given:
        before = children_seconds()
        done = subprocess.run(
            [program], stdin=given, stdout=subprocess.DEVNULL, check=False, preexec_fn=set_limit
        )
    if done.returncode == -signal.SIGKILL:
        return 0
    done.check_returncode()
    return children_seconds() - before


def compare(bench: Bench, problem: str) -> None:
    plain = build(bench, problem, "right/backtracking.cpp")
    reference = build(bench, problem, "reference.cpp")
    cases: list[Path] = []
    for variant in [problem] if bench.quick else [problem, f"{problem}-hard"]:
        bench.gauntlet("generate", variant, "--out", variant)
        cases += sorted((bench.folder / variant).glob("*/*.in"))
    heaviest = max(cases, key=partial(seconds_on, plain, limit=1))
    slow, fast = bench.medians(
        partial(seconds_on, plain, heaviest), partial(seconds_on, reference, heaviest)
    )
    name = heaviest.relative_to(bench.folder).with_suffix("")
    detail = f"{slow * 1000:.0f} ms against {fast * 1000:.1f} ms on {name}"
    show(f"{problem}: plain backtracking ÷ reference", slow / fast, detail, at_least=10)


def main(bench: Bench) -> None:
    for problem in ("rooks", "two-queens", "all-queens"):
        compare(bench, problem)
