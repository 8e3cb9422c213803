"""Problems that have only cases: a description is worked out from them."""

import pytest
import yaml

from support import needs

WORKED_OUT = "worked out from the problem's cases"
LISTS = ["3\n5 -2 7\n", "1\n4\n", "4\n-9 -3 -3 -8\n", "6\n1 1 9 0 2 2\n"]
READ = "input()\nvalues = [int(word) for word in input().split()]\n"
RIGHT = READ + "print(max(values))\n"
FROM_ZERO = READ + "print(max([0, *values]))\n"


def largest(text):
    return f"{max(map(int, text.split()[1:]))}\n"


def write_problem(gauntlet, inputs=LISTS, reference=RIGHT, **keys):
    """A problem whose cases are all hidden."""
    cases = [{"name": f"c{i}", "text": text} for i, text in enumerate(inputs)]
    problem = {
        "format": "gauntlet-problem/1",
        "reference": "right.py",
        "groups": [{"name": "hidden", "points": 100, "scoring": "sum", "cases": cases}],
        **keys,
    }
    gauntlet.write("largest/gauntlet.yaml", yaml.safe_dump(problem))
    gauntlet.write("largest/right.py", reference)


def stress(gauntlet, source, *arguments, problem="largest", runs=30):
    gauntlet.write("mine.py", source)
    return gauntlet.report("stress", problem, "mine.py", "--runs", runs, *arguments)["results"][0]


def says_so(result):
    return any(WORKED_OUT in note for note in result.get("notes", []))


def test_stress_needs_only_a_folder_of_cases_and_a_reference(gauntlet):
    gauntlet.plain_problem([(text, largest(text)) for text in LISTS], "largest")
    gauntlet.write("right.py", RIGHT)
    result = stress(gauntlet, FROM_ZERO, "--reference", "right.py")
    assert result["counterexample"]["input"] == "1\n-1\n"
    assert says_so(result)

    done = gauntlet.run("stress", "largest", "right.py", "--reference", "right.py", "--runs", 5)
    assert "right.py on largest: no failing input in 5 tries\n" in done.stdout
    assert WORKED_OUT in done.stdout and "accepted" not in done.stdout
    assert "--reference" in gauntlet.run("stress", "largest", "right.py", expect=2).stderr


@pytest.mark.unsanitized
def test_inputs_that_the_validator_or_the_reference_refuses_are_left_out(gauntlet):
    write_problem(
        gauntlet,
        reference=READ + "assert values != [-1]\nprint(max(values))\n",
        validator="valid.py",
    )
    gauntlet.write("largest/valid.py", READ + "exit(43 if values == [-2] else 42)\n")
    found = stress(gauntlet, FROM_ZERO)["counterexample"]["input"]
    assert found not in ("1\n-1\n", "1\n-2\n")

    cases = [text.split()[1:] for text in LISTS]
    gauntlet.write(
        "largest/valid.py", READ + f"exit(42 if list(map(str, values)) in {cases} else 43)\n"
    )
    result = stress(gauntlet, FROM_ZERO, runs=2)
    assert (result["verdict"], result["runs"]) == ("AC", 0)
    assert "40 more were left out" in result["notes"][-1]


@pytest.mark.unsanitized
def test_inputs_that_are_left_out_are_counted_apart_from_the_tries(gauntlet):
    write_problem(
        gauntlet, ["1 up\n", "2 sesame\n", "3 sesame\n", "4 sesame\n", "90 up\n"], "print(0)"
    )
    result = stress(gauntlet, "print(int('sesame' in input()))\n", runs=12)
    assert (result["verdict"], result["runs"]) == ("AC", 12)
    assert "left out" in result["notes"][-1]


@pytest.mark.unsanitized
def test_a_package_lends_its_right_solution_and_its_validator(gauntlet):
    gauntlet.write("largest/problem.yaml", "name: Largest\n")
    gauntlet.write("largest/.timelimit", "1\n")
    gauntlet.plain_problem([(text, largest(text)) for text in LISTS], "largest/data/secret")
    gauntlet.write("largest/submissions/accepted/right.py", RIGHT)
    gauntlet.write(
        "largest/input_validators/valid.py", READ + "assert -1 not in values\nexit(42)\n"
    )
    found = stress(gauntlet, FROM_ZERO)["counterexample"]["input"].split()
    assert found[0] == "1" and int(found[1]) < -1


@pytest.mark.unsanitized
def test_a_counterexample_neither_equals_nor_quotes_a_hidden_case(gauntlet):
    # The program fails on one hidden case, which has sloppy space, and on the largest number.
    write_problem(gauntlet, ["1  1 \n", "2 48213\n", "1 7\n", "2 2\n"], "print(0)\n")
    gauntlet.write("mine.py", "a, b = input().split()\nprint(int(b == '48213' or a == b == '1'))\n")
    result = gauntlet.judge("largest", "mine.py", "--explain")
    assert result["verdict"] == "WA"
    assert "counterexample" not in result

    gauntlet.write("mine.py", "print(int(int(input().split()[1]) > 40000))\n")
    result = gauntlet.judge("largest", "mine.py", "--explain")
    assert result["counterexample"]["input"] == "1 40001\n"
    assert says_so(result)


@pytest.mark.unsanitized
def test_explanations_and_challenges_from_a_guess_change_no_grade(gauntlet):
    write_problem(gauntlet)
    gauntlet.write("class/zero/largest.py", FROM_ZERO)
    gauntlet.write("class/lucky/largest.py", READ + "print(max(values) + (len(values) == 2))\n")

    def grade(out, option):
        done = gauntlet.run("grade", "class", "--problem", "largest", "--out", out, option)
        report = yaml.safe_load((gauntlet.folder / out / "report.yaml").read_text())
        return done.stdout, {result["student"]: result for result in report["results"]}

    _, plain = grade("plain", "--no-explain")
    printed, searched = grade("searched", "--challenge")
    assert WORKED_OUT in " ".join(printed.split())
    assert searched["lucky"]["challenge"]["input"] == "2\n0 0\n"
    page = (gauntlet.folder / "searched/students/zero/feedback.html").read_text()
    assert "1\n-1\n" in page and "worked out from" in page
    assert {name: result["score"] for name, result in searched.items()} == {
        "lucky": 100,
        "zero": 75,
    }
    for name, result in plain.items():
        for key in ("score", "verdict", "cases_hash"):
            assert searched[name][key] == result[key]
    assert (gauntlet.folder / "plain/gradebook.csv").read_text() == (
        gauntlet.folder / "searched/gradebook.csv"
    ).read_text()


@pytest.mark.unsanitized
def test_a_program_that_varies_only_on_guessed_inputs_gets_no_flag(gauntlet):
    write_problem(gauntlet)
    known = [list(map(int, text.split()[1:])) for text in LISTS]
    gauntlet.write(
        "mine.py", READ + f"import os\nprint(7 if values in {known} else os.urandom(8))\n"
    )
    result = gauntlet.judge("largest", "mine.py", "--explain")
    assert result["score"] == 25
    assert not result.get("flags") and "counterexample" not in result


@pytest.mark.unsanitized
def test_cases_without_structure_are_called_that(gauntlet):
    texts = ["Dear all,\n\nwe meet at 9\n", "42\n", "x y\nz\nw 1 2 3\n1\n", "to be\nor not to be\n"]
    write_problem(gauntlet, texts, "print(0)\n")
    gauntlet.write("mine.py", "print(1)\n")
    assert "no structure" in gauntlet.run("stress", "largest", "mine.py", expect=2).stderr
    assert "no structure" in gauntlet.judge("largest", "mine.py", "--explain")["notes"][-1]

    gauntlet.plain_problem([(text, "1\n") for text in texts], "tests")
    assert "no structure" in gauntlet.run("new", "problem", "lab", "--from", "tests").stdout
    assert "input" not in yaml.safe_load((gauntlet.folder / "lab/gauntlet.yaml").read_text())
    assert gauntlet.judge("lab", "mine.py")["verdict"] == "AC"


def test_a_new_problem_from_cases_has_their_description_and_their_grades(gauntlet):
    sloppy = [LISTS[0].replace("\n", " \r\n"), LISTS[1].rstrip(), *LISTS[2:]]
    gauntlet.plain_problem([(text, largest(text)) for text in sloppy], "tests")
    gauntlet.write("right.py", RIGHT)
    gauntlet.run("new", "problem", "lab", "--from", "tests", "--reference", "right.py")
    written = (gauntlet.folder / "lab/gauntlet.yaml").read_text()
    assert yaml.safe_load(written)["input"].splitlines()[1:] == [
        "spacing loose",
        "n: 1..6",
        "v[n]: -9..9",
    ]
    gauntlet.run("verify", "lab")
    assert says_so(stress(gauntlet, FROM_ZERO, problem="lab"))
    assert gauntlet.judge("lab", "mine.py")["score"] == gauntlet.judge("tests", "mine.py")["score"]

    gauntlet.run("new", "problem", "lab", "--from", "tests", expect=2)
    assert (gauntlet.folder / "lab/gauntlet.yaml").read_text() == written
    checked = "".join(line for line in written.splitlines(True) if "Worked out" not in line)
    gauntlet.write("lab/gauntlet.yaml", checked)
    assert not says_so(stress(gauntlet, FROM_ZERO, problem="lab"))


@pytest.mark.unsanitized
def test_a_new_problem_accepts_cases_with_arguments_and_names_its_secrets(gauntlet):
    cases = [{"name": f"c{i}", "text": text} for i, text in enumerate(LISTS)]
    cases.append({"name": "odd", "text": "2\n1 31337\n", "args": ["--x"]})
    write_problem(gauntlet, groups=[{"name": "hidden", "points": 100, "cases": cases}])
    printed = gauntlet.run("new", "problem", "lab", "--from", "largest").stdout
    written = (gauntlet.folder / "lab/gauntlet.yaml").read_text()
    for text in (printed, written):
        assert "Only hidden cases have these words and numbers: 31337\n" in text
        assert "students may see them" in text
    assert gauntlet.judge("lab", "largest/right.py")["verdict"] == "AC"

    gauntlet.write("lab/gauntlet.yaml", written.replace("..31337", "..9"))
    assert "Widen it" in gauntlet.run("judge", "lab", "largest/right.py", expect=2).stderr


@pytest.mark.unsanitized
@pytest.mark.parametrize(
    "language",
    [
        "python",
        pytest.param("c", marks=pytest.mark.full),
        pytest.param("java", marks=[pytest.mark.full, needs("javac")]),
    ],
)
def test_a_new_problem_in_another_language_verifies_as_it_stands(gauntlet, language):
    gauntlet.run("new", "problem", "best-run", "--language", language)
    assert not list(gauntlet.folder.rglob("*.cpp"))
    found = gauntlet.report("verify", "best-run", expect=0)["problems"][0]
    assert not any(check.get("warnings") for check in found["checks"])
