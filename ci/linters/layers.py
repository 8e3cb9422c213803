"""Checks that each module of the harness includes only lower layers, and hides its libraries."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

PRIVATE_LIBRARIES = re.compile(r"#include <(yaml-cpp/|boost/|CLI/|nlohmann/json\.|archive\.h)")
RUNNER_MAY_USE = {"base/fd.hpp", "base/empty_folder.hpp"}


def read_layers() -> dict[str, int]:
    layers = {}
    for listing in Path("harness").glob("*/CMakeLists.txt"):
        if found := re.search(r"\bLAYER (\d+)", listing.read_text()):
            layers[listing.parent.name] = int(found[1])
    return layers


def may_include(module: str, header: str, layers: dict[str, int]) -> bool:
    other = header.split("/")[0]
    if other in (module, "embedded"):
        return True
    if module == "runner":
        return other == "protocol" or header in RUNNER_MAY_USE
    return other in layers and layers[other] < layers[module]


def faults_in(path: Path, layers: dict[str, int]) -> Iterator[str]:
    module = path.parts[1]
    for number, line in enumerate(path.read_text().splitlines(), start=1):
        included = re.match(r'#include "(\w+/[^"]+)"', line)
        if included and not may_include(module, included[1], layers):
            yield f"{path}:{number}: {module} may not include {included[1]}"
        if path.suffix == ".hpp" and PRIVATE_LIBRARIES.match(line):
            yield f"{path}:{number}: include this library only in a .cpp file"


def clashing_types() -> Iterator[str]:
    """Two types of one name link without a word, and then crash. The runner is linked apart."""
    seen: dict[str, Path] = {}
    for path in sorted(Path("harness").glob("*/*.[ch]pp")):
        if path.parent.name == "runner" or path.stem.endswith("_test"):
            continue
        named = re.sub(
            r"^namespace \{$.*?^\}  // namespace$", "", path.read_text(), flags=re.M | re.S
        )
        for name in re.findall(
            r"^(?:struct|class|enum class) (\w+)(?: final)? (?:: .*)?\{", named, re.M
        ):
            if seen.setdefault(name, path) != path:
                yield f"{path}: the type {name} is also defined in {seen[name]}"


def main() -> int:
    layers = read_layers()
    faults = [
        fault
        for path in map(Path, sys.argv[1:])
        if len(path.parts) == 3 and path.parts[0] == "harness"
        if path.parts[1] in {*layers, "runner"}
        for fault in faults_in(path, layers)
    ]
    faults += clashing_types()
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
