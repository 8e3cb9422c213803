"""grading a beginners' class in each language, against a serial script"""

import contextlib
import os
import resource
import shutil
import subprocess
import time
from pathlib import Path

from beginners import program, write_cases

from measure import Bench, Word, check_full_marks, python_itself, show

TARGETS = {"C": 1.3, "C++": 1.8, "Java": 5, "Python": 4}
# These stand in the command lines of the judge, a runner, and the two compilers that stay up.
WAITING = ("--problem", "gauntlet-runner", "gauntlet.CompileFiles", "py_compile does")
SERIAL_SCRIPT = """for source in "$1"/*/*; do
  case $source in
    *.c) gcc -O2 -o program "$source" -lm && run=(./program) ;;
    *.cpp) g++ -O2 -o program "$source" && run=(./program) ;;
    *.java) javac -d classes "$source" && run=(java -cp classes Main) ;;
    *.py) run=("$2" "$source") ;;
  esac || exit 1
  for input in stats/*.in; do
    "${run[@]}" <"$input" | cmp -s - "${input%.in}.ans" || exit 1
  done
done"""


def one_core() -> list[Word]:
    return ["taskset", "--cpu-list", min(os.sched_getaffinity(0))]


def write_class(bench: Bench, folder: str, language: str, students: range) -> None:
    for student in students:
        name, text = program(language, student)
        bench.write(f"{folder}/{name.rpartition('.')[2]}{student}/{name}", text)


def grade(bench: Bench, folder: str, cache: str, before: list[Word], jobs: int) -> float:
    out = f"{folder}-graded"
    options = ["--problem", "./stats", "--out", out, "--jobs", str(jobs)]
    timing = bench.run(*before, bench.binary, "grade", folder, *options, cache=cache)
    check_full_marks(bench, out, len(list((bench.folder / folder).iterdir())), timing)
    return timing.seconds


def one_language(bench: Bench, language: str, students: int) -> float:
    """Shows the language's figure, and returns the script's time."""
    write_class(bench, language, language, range(students))
    shutil.copytree(bench.folder / language, bench.folder / "mixed", dirs_exist_ok=True)
    # An earlier class of other programs leaves the toolchain's set-up in the cache.
    write_class(bench, f"earlier-{language}", language, range(1000, 1000 + students // 5 + 1))
    grade(bench, f"earlier-{language}", "cache", [], 2)
    script = bench.run(
        *one_core(), "bash", "-c", SERIAL_SCRIPT, "script", language, python_itself()
    )
    ours = grade(bench, language, "cache", one_core(), 1)
    detail = f"{script.seconds:.1f} s against {ours:.2f} s"
    measure = f"Serial script ÷ grade, {students} programs in {language}, one core"
    show(measure, script.seconds / ours, detail, at_least=TARGETS[language])
    return script.seconds


def waiting_mib(judge: int) -> float:
    """The resident memory of the judge, its runners and the compilers that stay up."""
    kib, waiting = 0, [judge]
    while waiting:
        process = Path(f"/proc/{waiting.pop()}")
        with contextlib.suppress(OSError):
            for thread in process.glob("task/*"):
                waiting += map(int, (thread / "children").read_text().split())
            if any(sign in (process / "cmdline").read_text() for sign in WAITING):
                kib += (
                    int((process / "statm").read_text().split()[1]) * resource.getpagesize() >> 10
                )
    return kib / 1024


def peak_of_waiting(bench: Bench) -> float:
    command = [
        bench.binary,
        "grade",
        "mixed",
        "--problem",
        "./stats",
        "--out",
        "watched",
        "--jobs",
        "1",
    ]
    environment = {**os.environ, "GAUNTLET_CACHE_DIR": str(bench.folder / "watched-cache")}
    peak = 0.0
    with subprocess.Popen(
        list(map(str, command)), cwd=bench.folder, env=environment, stdout=subprocess.DEVNULL
    ) as judge:
        while judge.poll() is None:
            peak = max(peak, waiting_mib(judge.pid))
            time.sleep(0.05)
    return peak


def main(bench: Bench) -> None:
    students = 2 if bench.quick else 50
    write_cases(bench, "stats")
    script = sum(one_language(bench, language, students) for language in TARGETS)
    ours = grade(bench, "mixed", "empty-cache", [], 2)
    measure = "The same for all four together, empty cache, two jobs"
    show(measure, script / ours, f"{script:.1f} s against {ours:.1f} s", at_least=6)
    memory = peak_of_waiting(bench)
    show("Peak memory of the judge and its waiting helpers, one job", memory, "", 512, unit="MiB")
