"""A made-up first assignment, and any number of distinct right programs for it.

The input is a count and that many numbers. The output is their sum, the largest, and how many are
different. Student N's program has other names and constants, so that no two compile alike.
"""

import random

from measure import Bench

CASES = 20

C = """#include <stdio.h>
#include <stdlib.h>
static int values@[100 + @];
static int compare@(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }
int main(void) {
  int n, different = 0;
  long long sum = 0;
  if (scanf("%d", &n) != 1) return 1;
  for (int i = 0; i < n && scanf("%d", &values@[i]) == 1; i++) sum += values@[i];
  qsort(values@, n, sizeof(int), compare@);
  for (int i = 0; i < n; i++) different += i == 0 || values@[i] != values@[i - 1];
  printf("%lld\\n%d\\n%d\\n", sum, values@[n - 1], different);
  return 0;
}
"""
CPP = """using namespace std;
int main() {
  int n, different = 0;
  cin >> n;
  vector<int> values@(n);
  long long sum = @;
  for (int& value : values@) {
    cin >> value;
    sum += value;
  }
  sort(values@.begin(), values@.end());
  for (int i = 0; i < n; i++) different += i == 0 || values@[i] != values@[i - 1];
  cout << sum - @ << endl << values@.back() << endl << different << endl;
}
"""
JAVA = """import java.util.*;
public class Main {
  static int different@(int[] values) {
    Set<Integer> seen = new HashSet<>();
    for (int value : values) seen.add(value);
    return seen.size();
  }
  public static void main(String[] args) {
    Scanner in = new Scanner(System.in);
    int[] values = new int[in.nextInt()];
    long sum = @;
    for (int i = 0; i < values.length; i++) sum += values[i] = in.nextInt();
    Arrays.sort(values);
    System.out.println(sum - @);
    System.out.println(values[values.length - 1]);
    System.out.println(different@(values));
  }
}
"""
PYTHON = """def different@(values):
    return len(set(values))


n = int(input())
values = [int(word) for word in input().split()]
total = @
for value in values:
    total += value
print(total - @)
print(max(values))
print(different@(values))
"""
GENERATOR = """import random
import sys

random.seed(sys.argv[-1])
values = [random.randint(-50, 50) for _ in range(random.randint(1, int(sys.argv[1])))]
print(len(values))
print(*values)
"""
PROBLEM = f"""format: gauntlet-problem/1
reference: reference.py
generators: {{make: make.py}}
stress: [make 10]
groups:
  - name: all
    points: 100
    cases: [{{name: random, generate: make 40, count: {CASES}}}]
"""


def cpp_includes(student: int) -> str:
    """The three headers that the program needs and up to two others, in any order."""
    chance = random.Random(student)
    others = ["string", "map", "set", "cmath", "iomanip", "numeric", "sstream"]
    headers = ["iostream", "vector", "algorithm", *chance.sample(others, chance.randint(0, 2))]
    chance.shuffle(headers)
    return "".join(f"#include <{header}>\n" for header in headers)


def program(language: str, student: int) -> tuple[str, str]:
    """The name and the text of a student's file."""
    name, text = {
        "C": ("numbers.c", C),
        "C++": ("numbers.cpp", cpp_includes(student) + CPP),
        "Java": ("Main.java", JAVA),
        "Python": ("stats.py", PYTHON),
    }[language]
    return name, text.replace("@", str(student))


def write_searchable_problem(bench: Bench, folder: str) -> None:
    """The same assignment as one pass-fail group, with a generator and a reference in Python."""
    bench.write(f"{folder}/make.py", GENERATOR)
    bench.write(f"{folder}/reference.py", program("Python", 0)[1])
    bench.write(f"{folder}/gauntlet.yaml", PROBLEM)


def write_cases(bench: Bench, folder: str) -> None:
    chance = random.Random(1)
    for case in range(CASES):
        values = [chance.randint(-50, 50) for _ in range(1 + 2 * case)]
        bench.write(f"{folder}/{case}.in", f"{len(values)}\n{' '.join(map(str, values))}\n")
        bench.write(f"{folder}/{case}.ans", f"{sum(values)}\n{max(values)}\n{len(set(values))}\n")
