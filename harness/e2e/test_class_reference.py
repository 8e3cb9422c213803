"""The right programs of a class stand in for the reference. Every student is made up."""

import shutil

import pytest
import yaml
from classroom import Classroom

READ = "input()\nv = [int(w) for w in input().split()]\n"
RIGHT = {
    "r1": "input()\nprint(max(map(int, input().split())))\n",
    "r2": READ + "v.sort()\nprint(v[-1])\n",
    "r3": READ + "m = v[0]\nfor x in v:\n    if x > m:\n        m = x\nprint(m)\n",
    "r4": "import sys\nprint(-min(-int(w) for w in sys.stdin.read().split()[1:]))\n",
}
FIRST = READ + "print(v[0])\n"
# It passes the cases, which all have a positive number.
FROM_ZERO = READ + "print(max([0] + v))\n"
CASES = [("3\n5 -2 7\n", "7\n"), ("1\n4\n", "4\n"), ("2\n9 9\n", "9\n"), ("4\n-8 3 1 2\n", "3\n")]
TOO_FEW = "fewer than three different programs have full marks"


@pytest.fixture
def room(gauntlet):
    room = Classroom(gauntlet)
    gauntlet.plain_problem(CASES, "largest")
    room.assign(["largest"])
    return room


def grade(room, programs, *options):
    room.hand_in({f"{name}/largest.py": text for name, text in programs.items()})
    return room.grade(*options, explain=True).stdout


def result_of(room, student):
    report = yaml.safe_load((room.out / "students" / student / "report.yaml").read_text())
    return report["results"][0]


def judge_as_class(gauntlet, problem, programs, *options):
    """The result of the last program."""
    paths = [gauntlet.write(f"{name}.py", text) for name, text in programs.items()]
    return gauntlet.report("judge", problem, *paths, "--explain", *options)["results"][-1]


def largest_in(given):
    return f"{max(map(int, given.split()[1:]))}\n"


def test_the_class_gives_a_counterexample_once_three_programs_are_right(room):
    grade(room, {"a": FIRST, "r1": RIGHT["r1"], "r2": RIGHT["r2"]})
    assert TOO_FEW in result_of(room, "a")["notes"][0]
    grade(room, RIGHT)
    example = result_of(room, "a")["counterexample"]
    assert example["agreed_by"] == 4 and example["expected"] == largest_in(example["input"])
    assert example["input"].startswith("2\n")
    assert "agreed by 4 programs" in (room.out / "students/a/feedback.html").read_text()


@pytest.mark.unsanitized
def test_copies_and_overridden_scores_do_not_make_three(room):
    renamed = "# my own\n" + RIGHT["r3"].replace("v", "values").replace("x", "y")
    room.assign(["largest"], overrides=[{"student": "r1", "score": 100, "reason": "Seen."}])
    grade(
        room, {"a": FIRST, "r1": RIGHT["r1"], "r2": RIGHT["r2"], "r3": RIGHT["r3"], "r5": renamed}
    )
    result = result_of(room, "a")
    assert "counterexample" not in result and TOO_FEW in result["notes"][0]


@pytest.mark.unsanitized
@pytest.mark.long
def test_a_challenge_exposes_a_lucky_program_and_its_case_can_be_copied(room):
    printed = grade(room, {**RIGHT, "lucky": FROM_ZERO}, "--challenge")
    challenged = {
        r["student"]: r["challenge"] for r in room.report()["results"] if "challenge" in r
    }
    assert list(challenged) == ["lucky"] and challenged["lucky"]["agreed_by"] == 4
    assert set(room.column().values()) == {"100"}
    assert "out/new-cases/" in printed and 'expect: "-1\\n"' in printed

    shutil.copytree(room.out / "new-cases/largest", room.out.parent / "largest", dirs_exist_ok=True)
    room.grade()
    assert room.column() == {"lucky": "80", "r1": "100", "r2": "100", "r3": "100", "r4": "100"}
    assert not (room.out / "new-cases").exists()


DIGITS = """format: gauntlet-problem/1
name: largest
input: "n: 0..12"
groups:
  - name: all
    points: 100
    cases: [{name: a, text: "5\\n", expect: "1"}, {name: b, text: "12\\n", expect: "2"}]
"""


def digit_programs(on_zero):
    """Different programs that count the digits of a number. Each runs its own line for 0."""
    ways = [
        "print(len(str(n)))",
        "print(sum(1 for _ in repr(n)))",
        "print([n < 10**k for k in range(99)].index(True))",
        "print(min(k for k in range(1, 99) if n // 10**k == 0))",
        "k = 0\n    while n:\n        n //= 10\n        k += 1\n    print(k)",
        "print(('%d;' % n).find(';'))",
        "digits = list(f'{n}')\n    digits.reverse()\n    print(len(digits))",
    ]
    return {
        f"d{i}": f"n = int(input())\nif n == 0:\n    {line}\nelse:\n    {way}\n"
        for i, (line, way) in enumerate(zip(on_zero, ways, strict=False))
    }


@pytest.mark.unsanitized
@pytest.mark.parametrize(
    ("on_zero", "exposed", "is_split"),
    [
        (["print(1)", "print(2)", "print(3)", "1 / 0"], [], False),
        (["print(1)"] * 3 + ["print(0)"] * 3, [], True),
        (["print(1)"] * 3 + ["pass"] * 4, ["d3", "d4", "d5", "d6"], False),
    ],
    ids=["scattered", "split", "most-forget-it"],
)
def test_a_challenge_on_an_input_without_a_majority(room, on_zero, exposed, is_split):
    room.gauntlet.write("largest/gauntlet.yaml", DIGITS)
    printed = grade(room, digit_programs(on_zero), "--challenge")
    assert [r["student"] for r in room.report()["results"] if "challenge" in r] == exposed
    assert ('disagree on the input "0\\n"' in printed) == is_split


@pytest.mark.unsanitized
def test_an_input_stays_unshrunk_where_the_class_disputes_the_shrunk_one(room):
    room.gauntlet.write("largest/gauntlet.yaml", DIGITS.replace("0..12", "0..999"))
    programs = digit_programs(["print(1)"] * 3 + ["print(0)"])
    # The panel has only one of the copies, so it agrees on 0, and the whole class does not.
    programs |= {f"copy{i}": f"# {i}\n" + programs["d3"] for i in range(3)}
    programs["lucky"] = "print({'0': 1, '5': 1, '12': 2}.get(input(), 7))\n"
    grade(room, {**programs, "a": "print(9)\n"}, "--no-fixes")
    example = result_of(room, "a")["counterexample"]
    assert int(example["input"]) > 0 and example["agreed_by"] == 7
    assert int(example["expected"]) == len(example["input"].strip())


@pytest.mark.unsanitized
@pytest.mark.long
def test_a_challenge_says_when_the_class_scatters(room):
    known = [[int(word) for word in given.split()[1:]] for given, _ in CASES]
    other = ["print(sum(v) + 99)", "while v:\n        v.pop()", "print('?' * len(v))"]
    programs = {
        f"r{i}": f"{READ}if v in {known}:\n    print(max(v))\nelse:\n    {line}\n"
        for i, line in enumerate(other)
    }
    printed = grade(room, {**programs, "x": RIGHT["r1"], "y": RIGHT["r4"]}, "--challenge")
    assert "The challenge shows little" in printed
    assert "no program with full marks was shown to be wrong" in printed


@pytest.mark.unsanitized
def test_the_answer_holds_nothing_of_a_classmates_prompt(gauntlet):
    problem = gauntlet.plain_problem(CASES)
    programs = {name: f"print('{name} asks:')\n{text}" for name, text in RIGHT.items()}
    result = judge_as_class(gauntlet, problem, {**programs, "a": FIRST}, "--compare", "ending")
    example = result["counterexample"]
    assert example["expected"] == largest_in(example["input"]) and example["agreed_by"] == 4


@pytest.mark.unsanitized
def test_a_note_says_why_there_is_no_explanation(gauntlet):
    problem = gauntlet.plain_problem(CASES)
    only_a_case = READ + "print(0 if v == [-8, 3, 1, 2] else max(v))\n"
    programs = {**RIGHT, "a": only_a_case}
    (note,) = judge_as_class(gauntlet, problem, programs)["notes"]
    assert note == "no counterexample: the program passes all the new inputs that were tried"
    (note,) = judge_as_class(gauntlet, problem, programs, "--explain-seconds", "0.001")["notes"]
    assert note == "no counterexample: the time for the search ran out"
    refused = gauntlet.run(
        "judge", problem, "a.py", "--explain", env={"GAUNTLET_EXPLAIN_SECONDS": "5s"}, expect=2
    )
    assert "GAUNTLET_EXPLAIN_SECONDS" in refused.stderr


@pytest.mark.unsanitized
def test_merged_shards_say_how_to_get_the_explanations_of_one_run(room):
    room.hand_in({f"{name}/largest.py": text for name, text in {**RIGHT, "a": FIRST}.items()})
    for shard in "12":
        room.grade("--shard", f"{shard}/2", out=shard, explain=True)
    assert "only its own right programs" in room.gauntlet.run("merge", 1, 2, "--out", "out").stdout
    assert "counterexample" not in result_of(room, "a")
    assert "only its own right programs" not in room.grade(explain=True).stdout
    assert result_of(room, "a")["counterexample"]["agreed_by"] == 4
