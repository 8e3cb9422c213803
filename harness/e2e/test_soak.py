"""With every core loaded by other work, programs well inside or outside a limit never cross it."""

import os
import subprocess
from collections import Counter

import pytest

from support import cases_of

RUNS = 200
TIME_LIMIT = 0.2
MEMORY_LIMIT = 64

# A fixed amount of work, not a fixed time, so that a slowed machine really costs it more.
WORKER_C = """#include <stdio.h>
#include <stdlib.h>
int main(void) {
  long steps, kib;
  scanf("%ld %ld", &steps, &kib);
  volatile char* block = malloc((kib << 10) + 1);
  for (long at = 0; at < kib << 10; at += 4096) block[at] = 1;
  unsigned long x = 1;
  for (long i = 0; i < steps; ++i) x = (x ^ x >> 7) * 0x9E3779B97F4A7C15ul;
  puts(x ? "done" : "zero");
}"""
# Sweeps more memory than the caches hold, until its parent goes or half an hour has passed.
LOAD_C = """#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>
char field[64 << 20];
int main(void) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  alarm(1800);
  for (int i = 0;; ++i) { memset(field, i, sizeof field); asm volatile("" ::: "memory"); }
}"""


@pytest.mark.full
@pytest.mark.parametrize("tier", ["namespaces", "landlock"])
def test_no_wrong_verdict_under_load(gauntlet, tier):
    gauntlet.write("worker.c", WORKER_C)
    subprocess.run(
        ["gcc", "-O1", "-o", "load", gauntlet.write("load.c", LOAD_C)],
        cwd=gauntlet.folder,
        check=True,
    )

    def run(name, steps, kib, count, seconds):
        problem = gauntlet.plain_problem([(f"{int(steps)} {int(kib)}\n", "done\n")] * count, name)
        limits = ["--time-limit", seconds, "--memory-limit", MEMORY_LIMIT]
        return cases_of(
            gauntlet.judge(problem, "worker.c", "--isolation", tier, "--rerun", *limits)
        )

    trial_steps = 100_000_000
    quiet = sorted(run("trial", trial_steps, 0, 9, 10), key=lambda case: case["cpu_ms"])[4]
    steps_at_limit = trial_steps * TIME_LIMIT * 1000 / quiet["cpu_ms"]

    loads = [subprocess.Popen(gauntlet.folder / "load") for _ in os.sched_getaffinity(0)]
    try:
        found = {
            f"time {share}%": run(
                f"time-{share}", steps_at_limit * share / 100, 0, RUNS, TIME_LIMIT
            )
            for share in (70, 130)
        } | {
            f"memory {share}%": run(
                f"memory-{share}",
                0,
                MEMORY_LIMIT * 1024 * share / 100 - quiet["memory_kib"],
                RUNS,
                5,
            )
            for share in (90, 110)
        }
    finally:
        for load in loads:
            load.kill()
            load.wait()

    counts = {
        name: dict(Counter(case["verdict"] for case in cases)) for name, cases in found.items()
    }
    for name, cases in found.items():
        repeated = sum(case.get("repeated_alone", False) for case in cases)
        print(f"{tier}, {name}: {counts[name]}, {repeated} repeated alone")
    assert counts == {
        "time 70%": {"AC": RUNS},
        "time 130%": {"TLE": RUNS},
        "memory 90%": {"AC": RUNS},
        "memory 110%": {"MLE": RUNS},
    }
