"""Made-up problems whose teacher provides a driver, and a short way to judge many submissions."""

import yaml

CASES = [("3\n", "6\n"), ("-4\n", "-8\n")]

# The words in capitals stand only in the teacher's files, so no feedback may hold them.
SECRET = "TEACHERS_OWN"
HEADER_C = "int twice(int n);\n"
DRIVER_C = f"""#include <stdio.h>
#include "calc.h"
int main(void) {{
  int n;
  if (scanf("%d", &n) != 1) return 1;
  printf("%d\\n", twice(n)); /* {SECRET} */
  return 0;
}}
"""
RIGHT_C = '#include "calc.h"\nint twice(int n) { return 2 * n; }\n'
WRONG_C = RIGHT_C.replace("2 * n", "n + 3")
STARTER_C = RIGHT_C.replace("2 * n", "0 * n")
OWN_MAIN_C = '#include <stdio.h>\nint main(void) { printf("%d\\n", twice(1)); }\n'
FILES_C = {"driver.c": DRIVER_C, "calc.h": HEADER_C}

DRIVER_PY = f"import calc\nprint(calc.twice(int(input())))  # {SECRET}\n"
RIGHT_PY = "def twice(n):\n    return 2 * n\n"

DRIVER_JAVA = f"""public class Driver {{
  public static void main(String[] words) {{
    System.out.println(Calc.twice(new java.util.Scanner(System.in).nextInt())); // {SECRET}
  }}
}}
"""
RIGHT_JAVA = "public class Calc {\n  public static int twice(int n) { return 2 * n; }\n}\n"


def write_problem(gauntlet, files, name="p", cases=CASES, more_groups=(), reveal="cases", **keys):
    """The first group is worth 10 points, and its cases share them."""
    listed = []
    for number, (given, answer) in enumerate(cases, start=1):
        gauntlet.write(f"{name}/{number}.ans", answer)
        listed.append({"name": str(number), "text": given, "answer": f"{number}.ans"})
    group = {"name": "g", "points": 10, "scoring": "sum", "reveal": reveal, "cases": listed}
    groups = ([group] if listed else []) + list(more_groups)
    document = {"format": "gauntlet-problem/1", **keys, "groups": groups}
    for file, content in (files | {"gauntlet.yaml": yaml.safe_dump(document)}).items():
        gauntlet.write(f"{name}/{file}", content)
    return name


def judge_all(gauntlet, submissions, *options, problem="p", expect=(0, 1)):
    """Judges {path: content} in one command. A content that is a map makes a folder."""
    for path, content in submissions.items():
        for name, text in (content if isinstance(content, dict) else {"": content}).items():
            gauntlet.write(f"sent/{path}/{name}".rstrip("/"), text)
    paths = [f"sent/{path}" for path in submissions]
    results = gauntlet.report("judge", problem, *paths, *options, expect=expect)["results"]
    assert SECRET not in yaml.safe_dump(results)
    return {result["submission"].removeprefix("sent/"): result for result in results}


def check_verdicts(gauntlet, expected, **options):
    """`expected` is {path: (verdict, content)}. Returns the results."""
    results = judge_all(gauntlet, {path: one[1] for path, one in expected.items()}, **options)
    verdicts = {path: result["verdict"] for path, result in results.items()}
    wanted = {path: one[0] for path, one in expected.items()}
    assert verdicts == wanted, [results[path] for path in wanted if verdicts[path] != wanted[path]]
    return results


def first_case(result):
    return result["groups"][0]["cases"][0]
