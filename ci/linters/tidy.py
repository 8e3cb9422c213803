"""Runs clang-tidy on the given files, a whole module at a time where CMake compiles them so."""

import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

BUILD = Path("build/lint")
# The build's flags are meant for g++, which is what reports compiler warnings.
CLANG_TIDY = ["clang-tidy-22", "--quiet", "--extra-arg=-w"]


def compiled_units() -> dict[Path, set[Path]]:
    """Each translation unit that CMake knows, with the sources that it is made of."""
    configure = ["cmake", "-S", ".", "-B", str(BUILD), "-G", "Ninja", "-DGAUNTLET_TESTS=ON"]
    subprocess.run(configure, check=True, stdout=subprocess.DEVNULL)
    units = {}
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        unit = Path(entry["file"])
        included = re.findall(r'#include "(/.*)"', unit.read_text())
        units[unit] = {unit, *map(Path, included)}
    return units


def commands_for(files: set[Path]) -> list[list[str]]:
    commands = []
    alone = {file for file in files if file.suffix in (".c", ".cpp")}
    for unit, sources in compiled_units().items():
        if sources & files:
            commands.append([*CLANG_TIDY, "-p", str(BUILD), str(unit)])
            alone -= sources
    # What is left is compiled by Gauntlet itself: solutions, generators and the like.
    kit = Path("generators/kit").resolve()
    for file in sorted(alone):
        standard = "-std=gnu17" if file.suffix == ".c" else "-std=gnu++20"
        commands.append([*CLANG_TIDY, str(file), "--", standard, f"-I{kit}"])
    return commands


def passes(command: list[str]) -> bool:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        print(done.stdout or done.stderr, end="", flush=True)
    return done.returncode == 0


def main() -> int:
    commands = commands_for({Path(name).resolve() for name in sys.argv[1:]})
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return 0 if all(list(pool.map(passes, commands))) else 1


if __name__ == "__main__":
    sys.exit(main())
