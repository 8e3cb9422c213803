"""`judge`, `grade` and `ci` give a student's folder the same grade, and it is the true one."""

import shutil

import pytest
import yaml
from seeded import seeds
from seeded_folders import CASES, student_folder

from support import needs


def results_of(gauntlet, files):
    """Command → the result that it gives these files."""
    gauntlet.plain_problem(CASES, "sum")
    gauntlet.write("assignment.yaml", "format: gauntlet-assignment/1\nproblems: [./sum]\n")
    for name, content in files.items():
        gauntlet.write(f"class/made-up/{name}", content)
    # With only one folder in it, the class could be taken for a download in a wrapper folder.
    gauntlet.write("class/other/sum.sh", "#!/bin/sh\n")
    course = ["--assignment", "assignment.yaml", "--no-explain"]
    results = {"judge": gauntlet.judge("sum", "class/made-up")}
    gauntlet.run("grade", "class", *course, "--out", "grade")
    gauntlet.run("ci", "class/made-up", *course, "--out", "ci", expect=(0, 1))
    for command in ("grade", "ci"):
        report = yaml.safe_load((gauntlet.folder / command / "report.yaml").read_bytes())
        (results[command],) = (one for one in report["results"] if one.get("student") != "other")
    return results


def assert_all_give(grade, results, context=""):
    found = {command: (one["verdict"], one["score"]) for command, one in results.items()}
    said = {
        command: one.get("compiler_output", one.get("message")) for command, one in results.items()
    }
    assert found == dict.fromkeys(results, grade), f"{context}\n{said}"


@pytest.mark.parametrize(
    "language, seed",
    [*seeds("c", 9, 72), *seeds("cpp", 9, 72), *seeds("python", 12, 72), *seeds("java", 2, 18)],
)
def test_a_seeded_folder(gauntlet, language, seed):
    tool = {"python": "python3", "java": "javac"}.get(language, "make")
    if not shutil.which(tool):
        pytest.skip(f"needs {tool}")
    folder = student_folder(language, seed)
    assert_all_give(folder.grade, results_of(gauntlet, folder.files), folder.choices)


@needs("python3")
def test_a_data_file_stays_with_the_program_that_reads_it(gauntlet):
    source = """from pathlib import Path
start = int((Path(__file__).parent / "start.txt").read_text())
print(sum(map(int, input().split()), start))
"""
    assert_all_give(("AC", 100), results_of(gauntlet, {"sum.py": source, "start.txt": "0\n"}))


@pytest.mark.parametrize("extension", ["hpp", "tpp"])
def test_an_included_file_stays_whatever_its_extension(gauntlet, extension):
    files = {
        "sum.cpp": f'#include <cstdio>\n#include "plus.{extension}"\n'
        'int main() { int a, b; std::scanf("%d %d", &a, &b); std::printf("%d\\n", plus(a, b)); }\n',
        f"plus.{extension}": "template <class T> T plus(T a, T b) { return a + b; }\n",
    }
    assert_all_give(("AC", 100), results_of(gauntlet, files))


@pytest.mark.parametrize(
    "ending",
    [
        "",
        "#ifdef UNIT_TEST\nint main(void) { return plus(2, 2) != 4; }\n#endif\n",
        "#if 0\nint main(void) { return 0; }\n#endif\n",
        'const char* question = "return to main (y/n)";\n',
    ],
    ids=["nothing", "ifdef", "if-0", "string"],
)
def test_a_main_that_is_not_compiled_does_not_make_a_second_program(gauntlet, ending):
    files = {
        "sum.c": '#include <stdio.h>\n#include "plus.h"\n'
        'int main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", plus(a, b)); }\n',
        "plus.h": "int plus(int a, int b);\n",
        "plus.c": "int plus(int a, int b) { return a + b; }\n" + ending,
    }
    assert_all_give(("AC", 100), results_of(gauntlet, files))
