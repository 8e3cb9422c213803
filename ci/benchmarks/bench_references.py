"""each reference against plain backtracking, on the heaviest case that it finishes in a second"""

import subprocess
import time
from functools import partial
from pathlib import Path

from measure import ROOT, Bench, show

PATIENCE_SECONDS = 1


def build(bench: Bench, problem: str, source: str) -> Path:
    program = bench.folder / f"{problem}-{Path(source).stem}"
    bench.run("g++", "-std=gnu++20", "-O2", "-o", program, ROOT / "reference" / problem / source)
    return program


def seconds_on(program: Path, case: Path) -> float:
    with case.open() as given:
        started = time.perf_counter()
        subprocess.run([program], stdin=given, stdout=subprocess.DEVNULL, check=True)
        return time.perf_counter() - started


def seconds_if_finished(program: Path, case: Path) -> float:
    """0 if it does not finish. A timeout makes Python poll, so this is too coarse for a ratio."""
    with case.open() as given:
        started = time.perf_counter()
        try:
            subprocess.run(
                [program],
                stdin=given,
                stdout=subprocess.DEVNULL,
                check=True,
                timeout=PATIENCE_SECONDS,
            )
        except subprocess.TimeoutExpired:
            return 0
        return time.perf_counter() - started


def compare(bench: Bench, problem: str) -> None:
    plain = build(bench, problem, "right/backtracking.cpp")
    reference = build(bench, problem, "reference.cpp")
    cases: list[Path] = []
    for variant in [problem] if bench.quick else [problem, f"{problem}-hard"]:
        bench.gauntlet("generate", variant, "--out", variant)
        cases += sorted((bench.folder / variant).glob("*/*.in"))
    heaviest = max(cases, key=partial(seconds_if_finished, plain))
    slow, fast = bench.medians(
        partial(seconds_on, plain, heaviest), partial(seconds_on, reference, heaviest)
    )
    name = heaviest.relative_to(bench.folder).with_suffix("")
    detail = f"{slow * 1000:.0f} ms against {fast * 1000:.1f} ms on {name}"
    show(f"{problem}: plain backtracking ÷ reference", slow / fast, detail, at_least=10)


def main(bench: Bench) -> None:
    for problem in ("rooks", "two-queens", "all-queens"):
        compare(bench, problem)
