"""What every benchmark needs: a place to work, timing, and one way to print a figure."""

import csv
import os
import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
Word = str | Path | int | float


@dataclass
class Timing:
    seconds: float
    peak_mib: float
    output: str


@dataclass
class Bench:
    """A benchmark's own empty folder, with a cache in it. `quick` asks for token sizes."""

    binary: Path
    folder: Path
    quick: bool

    def run(self, *command: Word, cache: str = "cache", allowed: Sequence[int] = (0,)) -> Timing:
        """Times a command, and fails if its exit code is not allowed."""
        environment = {**os.environ, "GAUNTLET_CACHE_DIR": str(self.folder / cache)}
        peak, log = self.folder / ".peak", self.folder / ".log"
        # Python's own memory would count towards the peak of a direct child.
        words = ["/usr/bin/time", "--quiet", "-f", "%M", "-o", peak, *command]
        with log.open("w") as output:
            started = time.perf_counter()
            done = subprocess.run(
                list(map(str, words)), cwd=self.folder, env=environment, stdout=output, check=False
            )
            seconds = time.perf_counter() - started
        if done.returncode not in allowed:
            raise RuntimeError(f"{command} exited with {done.returncode}:\n{log.read_text()}")
        return Timing(seconds, int(peak.read_text()) / 1024, log.read_text())

    def gauntlet(
        self, *arguments: Word, cache: str = "cache", allowed: Sequence[int] = (0,)
    ) -> Timing:
        return self.run(self.binary, *arguments, cache=cache, allowed=allowed)

    def write(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def medians(self, *timers: Callable[[], float], rounds: int = 7) -> list[float]:
        """Takes turns between the timers, so that a drifting machine affects them all alike."""
        samples = [[timer() for timer in timers] for _ in range(1 if self.quick else rounds)]
        return [statistics.median(column) for column in zip(*samples, strict=True)]


def python_itself() -> str:
    """The interpreter that Gauntlet runs. A shim in front of it would slow the script alone."""
    asked = ["python3", "-c", "import sys; print(sys.executable)"]
    return subprocess.run(asked, capture_output=True, text=True, check=True).stdout.strip()


def check_full_marks(bench: Bench, out: str, students: int, timing: Timing) -> None:
    with (bench.folder / out / "gradebook.csv").open(encoding="utf-8-sig") as gradebook:
        totals = [row["total"] for row in csv.DictReader(gradebook)]
    if totals != ["100"] * students:
        raise RuntimeError(f"not everyone got full marks:\n{timing.output}")


def show(
    measure: str,
    value: float,
    detail: str,
    at_most: float | None = None,
    at_least: float | None = None,
    unit: str = "×",
) -> None:
    """Prints a figure, with its target if it has one. `detail` gives what it was made from."""
    target = ""
    if at_most is not None:
        target = f"≤ {at_most:g} {'met' if value <= at_most else 'MISSED'}"
    if at_least is not None:
        target = f"≥ {at_least:g} {'met' if value >= at_least else 'MISSED'}"
    print(f"  {measure:<62} {value:7.2f} {unit:<3} {target:<14} {detail}", flush=True)
