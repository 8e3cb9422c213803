"""what one more student costs when the tests use Catch2"""

import resource
from collections.abc import Callable

from measure import Bench, show

PROBLEM = """format: gauntlet-problem/1
submit: [stack.cpp, stack.h]
groups:
  - {name: unit, points: 100, scoring: sum, tests: tests.cpp}
"""
HEADER = """#include <vector>
class Stack {
 public:
  void push(int value);
  int pop();
  int size() const;

 private:
  std::vector<int> values_;
};
"""
SOURCE = """#include "stack.h"
#include <iostream>
#include <stdexcept>
void Stack::push(int value) { values_.push_back(value); }
int Stack::size() const { return values_.size(); }
int Stack::pop() {
  if (values_.empty()) throw std::out_of_range("empty");
  const int last = values_.back();
  values_.pop_back();
  return last;
}
"""
TEST = """TEST_CASE("NUMBER values") {
  Stack stack;
  SECTION("empty") { REQUIRE(stack.size() == 0); REQUIRE_THROWS(stack.pop()); }
  for (int i = 0; i < NUMBER; ++i) stack.push(i);
  SECTION("full") { REQUIRE(stack.size() == NUMBER); REQUIRE(stack.pop() == NUMBER - 1); }
}
"""
TESTS = '#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>\n#include "stack.h"\n' + "".join(
    TEST.replace("NUMBER", str(number)) for number in range(1, 21)
)


def cpu_seconds(step: Callable[[], object]) -> float:
    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = used()
    step()
    return used() - before


def judge_class(bench: Bench, name: str, size: int, own_headers: bool) -> float:
    """The CPU time for each student. A comment makes each one's files differ from all others."""
    folders = [f"{name}-{number}" for number in range(size)]
    for folder in folders:
        bench.write(f"{folder}/stack.cpp", f"// {folder}\n{SOURCE}")
        bench.write(f"{folder}/stack.h", f"// {folder}\n{HEADER}" if own_headers else HEADER)
    return cpu_seconds(lambda: bench.gauntlet("judge", "problem", *folders)) / size


def main(bench: Bench) -> None:
    bench.write("problem/gauntlet.yaml", PROBLEM)
    bench.write("problem/tests.cpp", TESTS)
    first = judge_class(bench, "first", 1, own_headers=False)
    plain = cpu_seconds(
        lambda: bench.run("g++", "-Ifirst-0", "problem/tests.cpp", "first-0/stack.cpp")
    )
    size = 1 if bench.quick else 10
    for measure, seconds, target in (
        ("The first student, with an empty cache", first, None),
        ("A student with a header of their own", judge_class(bench, "own", size, True), 0.14),
        ("A student with the same header as others", judge_class(bench, "same", size, False), 0.14),
    ):
        detail = f"{seconds:.2f} s of CPU against {plain:.1f} s"
        show(f"{measure} ÷ g++", seconds / plain, detail, target)
