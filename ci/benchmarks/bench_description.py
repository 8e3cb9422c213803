"""generating and validating 100 MB from a description, against a C++ program that only prints it"""

import shutil
from functools import partial

from measure import Bench, show

PROBLEM = """format: gauntlet-problem/1
input: |
  {description}
groups:
  - {{name: all, points: 1, cases: [{{name: huge, generate: input {call}, expect: ""}}]}}
"""
PROGRAM = """#include <algorithm>
#include <cstdio>
#include <numeric>
#include <random>
#include <vector>
int main() {{
  std::mt19937_64 random(1);
  const auto draw = [&](int low, int high) {{
    return std::uniform_int_distribution<int>(low, high)(random);
  }};
  const int n = {size};
  std::printf("%d\\n", n);
  {body}
}}
"""
# The name, the size that gives 100 MB, the lines after n, the call, and the same in C++.
INPUTS = [
    (
        "A list",
        9_700_000,
        "a[n]: -1e9..1e9",
        "a=random",
        r"""for (int i = 1; i <= n; ++i) std::printf("%d%c", draw(-1e9, 1e9), " \n"[i == n]);""",
    ),
    (
        "Rows",
        5_700_000,
        "repeat n times:\n    l: 1..n, r: l..n, x: 0..9",
        "l=random r=random x=random",
        r"""for (int i = 0; i < n; ++i) {
          const int l = draw(1, n);
          std::printf("%d %d %d\n", l, draw(l, n), draw(0, 9));
        }""",
    ),
    (
        "A tree",
        6_400_000,
        "edges: tree on 1..n",
        "edges=random",
        r"""std::vector<int> label(n), order(n - 1);
        std::iota(label.begin(), label.end(), 1);
        std::iota(order.begin(), order.end(), 1);
        std::shuffle(label.begin(), label.end(), random);
        std::shuffle(order.begin(), order.end(), random);
        for (int i : order) std::printf("%d %d\n", label[draw(0, i - 1)], label[i]);""",
    ),
    (
        "A board",
        10_000,
        'grid[n][n]: squares ".#"',
        "grid=uniform grid.density=50",
        r"""for (int row = 0; row < n; ++row) {
          for (int column = 0; column < n; ++column) std::putchar(".#"[draw(0, 1)]);
          std::putchar('\n');
        }""",
    ),
]


def described_seconds(bench: Bench) -> float:
    """The whole command, which also hashes the input and stores it."""
    shutil.rmtree(bench.folder / "cache", ignore_errors=True)
    return bench.gauntlet("generate", "problem", "--lock", "--jobs", "1").seconds


def printed_seconds(bench: Bench) -> float:
    return bench.run("sh", "-c", "./plain >printed").seconds


def main(bench: Bench) -> None:
    for name, full_size, lines, call, body in INPUTS:
        size = 100 if bench.quick else full_size
        settings = PROBLEM.format(description=f"n: {size}\n  {lines}", call=call)
        bench.write("problem/gauntlet.yaml", settings)
        source = bench.write("plain.cpp", PROGRAM.format(size=size, body=body))
        bench.run("g++", "-std=c++20", "-O2", "-o", "plain", source)
        ours, plain = bench.medians(
            partial(described_seconds, bench), partial(printed_seconds, bench), rounds=3
        )
        megabytes = (bench.folder / "printed").stat().st_size / 1e6
        detail = f"{ours:.2f} s against {plain:.2f} s for {megabytes:.0f} MB"
        show(f"{name}: generating and validating ÷ printing", ours / plain, detail, at_most=2)
