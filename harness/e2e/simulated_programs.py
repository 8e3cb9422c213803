"""The problems and programs of the simulated classes. Each program's score is worked out here."""

from dataclasses import dataclass

import yaml

# For each problem: the answer, and how a program spells it.
PROBLEMS = {
    "sum": (lambda a, b: a + b, "a + b"),
    "product": (lambda a, b: a * b, "a * b"),
    "area": (lambda a, b: a * a + b, "a * a + b"),
}
SAMPLES = [(3, 4), (9, 2)]
# Some answers are the same for two problems, so a program can pass another's case by luck.
HIDDEN = [(5, 7), (1, 30), (-4, 6), (2, 2), (8, -3)]

# For each kind of program: when its answer is too large, and how it spells that.
MISTAKES = {
    "right": (lambda a, b: False, "a > 999"),
    "subtle": (lambda a, b: a * b < 0, "a * b < 0"),
    "careless": (lambda a, b: a * a + b * b > 60, "a * a + b * b > 60"),
    "wrong": (lambda a, b: True, "a < 999"),
    "broken": (lambda a, b: True, "a <"),
}
SHARES = {"right": 62, "subtle": 16, "careless": 10, "wrong": 8, "broken": 4}

C_MAIN = (
    'int main(void) {\n  int a, b;\n  scanf("%d %d", &a, &b);\n  printf("%d\\n", solve(a, b));\n}\n'
)
C_SOLVE = "int solve(int a, int b) {{ return {} + ({} ? 1000 : 0); }}\n"
CPP_MAIN = "int main() {\n  int a, b;\n  std::cin >> a >> b;\n  std::cout << solve(a, b);\n}\n"
PYTHON_MAIN = "a, b = map(int, input().split())\nprint(solve(a, b))\n"
PYTHON_SOLVE = "def solve(a, b):\n    return {} + (1000 if {} else 0)\n"
JAVA_MAIN = """public class Main {
  public static void main(String[] words) {
    java.util.Scanner in = new java.util.Scanner(System.in);
    System.out.println(Calc.solve(in.nextInt(), in.nextInt()));
  }
}
"""
STARTERS = {
    "py": "# Write your answer here.\n",
    "c": "#include <stdio.h>\nint main(void) {\n  return 0;\n}\n",
    "cpp": "int main() {\n}\n",
    "java": "public class Main {\n  public static void main(String[] words) {}\n}\n",
}


@dataclass(frozen=True)
class Program:
    problem: str
    kind: str
    language: str

    def score(self):
        is_wrong_on = MISTAKES[self.kind][0]
        return sum(100 // len(HIDDEN) for case in HIDDEN if not is_wrong_on(*case))

    def texts(self, helper=None):
        """The main file's text, and the helper's files by name if a helper is named."""
        spelled = PROBLEMS[self.problem][1], MISTAKES[self.kind][1]
        if self.language == "java":
            return JAVA_MAIN + "class Calc { static " + C_SOLVE.format(*spelled) + "}\n", {}
        if self.language == "py":
            solve = PYTHON_SOLVE.format(*spelled)
            if not helper:
                return solve + PYTHON_MAIN, {}
            return f"from {helper} import solve\n{PYTHON_MAIN}", {f"{helper}.py": solve}
        header, main = ("stdio.h", C_MAIN) if self.language == "c" else ("iostream", CPP_MAIN)
        solve = C_SOLVE.format(*spelled)
        if not helper:
            return f"#include <{header}>\n{solve}{main}", {}
        parts = {f"{helper}.h": "int solve(int a, int b);\n", f"{helper}.{self.language}": solve}
        return f'#include <{header}>\n#include "{helper}.h"\n{main}', parts


def write_problems(gauntlet):
    for name, (answer, _) in PROBLEMS.items():
        groups = [
            {"name": "sample", "points": 0, "reveal": "cases"},
            {"name": "main", "points": 100},
        ]
        for group, cases in zip(groups, (SAMPLES, HIDDEN), strict=True):
            group["scoring"] = "sum"
            group["cases"] = []
            for number, (a, b) in enumerate(cases):
                stem = f"{group['name']}{number}"
                gauntlet.write(f"{name}/{stem}.in", f"{a} {b}\n")
                gauntlet.write(f"{name}/{stem}.ans", f"{answer(a, b)}\n")
                group["cases"].append(
                    {"name": stem, "input": f"{stem}.in", "answer": f"{stem}.ans"}
                )
        problem = {"format": "gauntlet-problem/1", "groups": groups}
        gauntlet.write(f"{name}/gauntlet.yaml", yaml.safe_dump(problem))
