"""grading a class, without explanations"""

import statistics

from measure import Bench, Timing, check_full_marks, show

# Each student's copy gets other names and numbers, so that no two compile alike.
ROOKS = """#include <bits/stdc++.h>
using namespace std;
int n, k;
vector<string> board;
vector<int> used(10 + NUMBER);
long long waysNUMBER(int row, int left) {
  if (left == 0) return 1;
  if (n - row < left) return 0;
  long long total = waysNUMBER(row + 1, left);
  for (int column = 0; column < n; column++) {
    if (board[row][column] != '#' || used[column]) continue;
    used[column] = 1;
    total += waysNUMBER(row + 1, left - 1);
    used[column] = 0;
  }
  return total;
}
int main() {
  while (cin >> n >> k && n != -1) {
    board.assign(n, "");
    for (auto& row : board) cin >> row;
    cout << waysNUMBER(0, k) << endl;
  }
}
"""
SERIAL_SCRIPT = """for source in sources/*/rooks.cpp; do
  g++ -O2 -o program "$source" || exit 1
  for input in cases/*/*.in; do
    ./program <"$input" >output
    cmp -s output "${input%.in}.ans" || exit 1
  done
done"""
ECHO_C = '#include <stdio.h>\nint main(){puts(getchar()==\'1\'?"1":"0");}'


def grade(bench: Bench, folder: str, problem: str, students: int) -> Timing:
    """Grades with a cache of the class's own, and checks that everyone got full marks."""
    out = f"{folder}-graded"
    options = ["--problem", problem, "--out", out, "--no-explain", "--jobs", "2"]
    timing = bench.gauntlet("grade", folder, *options, cache=f"{folder}-cache")
    check_full_marks(bench, out, students, timing)
    return timing


def class_of_sources(bench: Bench, students: int) -> None:
    for number in range(students):
        bench.write(f"sources/s{number}/rooks.cpp", ROOKS.replace("NUMBER", str(number)))
    bench.gauntlet("generate", "rooks", "--out", "cases")
    serial = bench.run("bash", "-c", SERIAL_SCRIPT).seconds
    cold = grade(bench, "sources", "rooks", students).seconds
    [again] = bench.medians(lambda: grade(bench, "sources", "rooks", students).seconds, rounds=3)
    show(
        f"Serial script ÷ grade, {students} C++ sources, cold cache, two jobs",
        serial / cold,
        f"{serial:.1f} s against {cold:.1f} s",
        at_least=4,
    )
    show("Regrade with nothing changed ÷ that", 100 * again / cold, f"{again:.2f} s", 2, unit="%")


def prebuilt_class(bench: Bench, folder: str, students: int) -> Timing:
    program = (bench.folder / "echo").read_bytes()
    for number in range(students):
        # Bytes after its end make each program distinct, so no result is shared.
        path = bench.write(f"{folder}/s{number}/digits", "")
        path.write_bytes(program + str(number).encode())
    return grade(bench, folder, "./digits", students)


def large_class(bench: Bench, few: int) -> None:
    bench.run("gcc", "-O2", "-o", "echo", bench.write("echo.c", ECHO_C))
    for number in range(10):
        bench.write(f"digits/{number}.in", f"{number}\n")
        bench.write(f"digits/{number}.ans", f"{int(number == 1)}\n")
    many = 10 * few
    # A small class takes two seconds, in which the machine's speed varies by more than the target.
    before = [prebuilt_class(bench, f"before-{i}", few).seconds for i in range(4)]
    large = prebuilt_class(bench, "large", many)
    after = [prebuilt_class(bench, f"after-{i}", few).seconds for i in range(4)]
    base = statistics.mean(before + after) / few
    each = large.seconds / many
    show(
        f"Time per student, {many:,} prebuilt programs ÷ {few:,}, 10 cases",
        each / base,
        f"{each * 1000:.2f} ms against {base * 1000:.2f} ms",
        at_most=1.2,
    )
    show("  the judge's peak memory", large.peak_mib, "", 256, unit="MiB")


def main(bench: Bench) -> None:
    class_of_sources(bench, 2 if bench.quick else 100)
    large_class(bench, 3 if bench.quick else 300)
