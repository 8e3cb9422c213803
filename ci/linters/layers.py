"""Checks that each module of the harness includes only lower layers, and hides its libraries."""

import re
import sys
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

HARNESS = Path("harness")
PRIVATE_LIBRARIES = re.compile(r"#include <(yaml-cpp/|boost/|CLI/|nlohmann/json\.|archive\.h)")
RUNNER = Path("exec/runner")
RUNNER_MAY_USE = ("exec/protocol/", "support/fd.hpp", "support/empty_folder.hpp")
# Files that are embedded as data, for `new problem`.
TEMPLATES = Path("author/scaffold/problem")

Layers = dict[Path, int]


def read_layers() -> Layers:
    lines = re.findall(r"^gauntlet_layer\((.*)\)", (HARNESS / "CMakeLists.txt").read_text(), re.M)
    return {Path(module): layer for layer, line in enumerate(lines) for module in line.split()}


def module_of(file: Path, layers: Layers) -> Path | None:
    return next((folder for folder in file.parents if folder in layers), None)


def may_include(module: Path, header: str, layers: Layers) -> bool:
    other = module_of(Path(header), layers)
    if other == module or header.startswith("embedded/"):
        return True
    if module == RUNNER:
        return header.startswith(RUNNER_MAY_USE)
    return other is not None and layers[other] < layers[module]


def faults_in(path: Path, module: Path, layers: Layers) -> Iterator[str]:
    folder = module.parts[0]
    for number, line in enumerate(path.read_text().splitlines(), start=1):
        included = re.match(r'#include "(\w+/[^"]+)"', line)
        if included and not may_include(module, included[1], layers):
            yield f"{path}:{number}: {module} may not include {included[1]}"
        if path.suffix == ".hpp" and PRIVATE_LIBRARIES.match(line):
            yield f"{path}:{number}: include this library only in a .cpp file"
        if re.match(rf"namespace gauntlet\b(?!::(inline )?{folder}\b)", line):
            yield f"{path}:{number}: the namespace of this folder is gauntlet::{folder}"


def folder_cycles(layers: Layers) -> Iterator[str]:
    """Folders cannot form a cycle while the modules of each stand together in the list."""
    folders = [folder for folder, _ in groupby(module.parts[0] for module in layers)]
    for folder in sorted({name for name in folders if folders.count(name) > 1}):
        yield f"harness/CMakeLists.txt: the modules of {folder}/ must follow one another"


def clashing_types() -> Iterator[str]:
    """Two types of one name link without a word, and then crash. The runner is linked apart."""
    seen: dict[tuple[str, str], Path] = {}
    for path in sorted(HARNESS.rglob("*.[ch]pp")):
        if path.is_relative_to(HARNESS / RUNNER) or path.stem.endswith("_test"):
            continue
        named = re.sub(
            r"^namespace \{$.*?^\}  // namespace$", "", path.read_text(), flags=re.M | re.S
        )
        for name in re.findall(
            r"^(?:struct|class|enum class) (\w+)(?: final)? (?:: .*)?\{", named, re.M
        ):
            if (first := seen.setdefault((path.parts[1], name), path)) != path:
                yield f"{path}: the type {name} is also defined in {first}"


def main() -> int:
    layers = read_layers()
    faults = [*folder_cycles(layers), *clashing_types()]
    for path in map(Path, sys.argv[1:]):
        if not path.is_relative_to(HARNESS) or path.is_relative_to(HARNESS / TEMPLATES):
            continue
        if module := module_of(path.relative_to(HARNESS), layers):
            faults += faults_in(path, module, layers)
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
