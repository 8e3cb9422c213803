"""The bundled problems: their solvers, their cases and their verification."""

import hashlib
import re
import subprocess
from math import comb, factorial

import pytest
import yaml

from support import ROOT, needs

# These test the problems; the harness has tests of its own.
pytestmark = pytest.mark.unsanitized

CLASSICS = ["rooks", "two-queens", "all-queens"]
PROBLEMS = CLASSICS + [f"{name}-hard" for name in CLASSICS] + ["maze"]


def settings_of(problem):
    return yaml.safe_load((ROOT / "cases" / problem / "gauntlet.yaml").read_text())


def generate(gauntlet, problem, seed=None):
    """GROUP/CASE → (input, answer)."""
    folder = gauntlet.folder / f"{problem}-{seed}"
    gauntlet.run("generate", problem, "--out", folder, *(["--seed", seed] if seed else []))
    return {
        f"{path.parent.name}/{path.stem}": (path.read_text(), path.with_suffix(".ans").read_text())
        for path in sorted(folder.glob("*/*.in"))
    }


def assert_solves(gauntlet, program, cases):
    problem = gauntlet.plain_problem(cases)
    result = gauntlet.judge(problem, ROOT / "reference" / program, "--time-limit", 30)
    assert result["verdict"] == "AC", result


def rooks_input(n, k, blocked_diagonals=0):
    rows = ["".join(".#"[(c - r) % n >= blocked_diagonals] for c in range(n)) for r in range(n)]
    return "\n".join([f"{n} {k}", *rows, "-1 -1\n"])


@pytest.mark.parametrize(("program", "largest"), [("reference", 18), ("brute_force", 8)])
def test_rooks_solvers_give_the_known_values(gauntlet, program, largest):
    sizes = [(n, k) for n in (1, 2, 5, 8) for k in range(1, n + 1)]
    sizes += [(largest, largest - 3), (largest, largest)]
    cases = [(rooks_input(n, k), f"{comb(n, k) ** 2 * factorial(k)}\n") for n, k in sizes]
    cases += [(rooks_input(8, 8, 1), "14833\n"), (rooks_input(8, 8, 2), "4738\n")]
    assert_solves(gauntlet, f"rooks/{program}.cpp", cases)


@pytest.mark.parametrize(("program", "largest"), [("reference", 12), ("brute_force", 10)])
def test_two_queens_solvers_give_the_known_values(gauntlet, program, largest):
    known = [0, 0, 0, 2, 40, 12, 496, 3252, 48328, 205188, 2732488, 76261328][:largest]
    cases = [
        (f"{n}\n" + (" ".join("1" * n) + "\n") * n, f"{ways}\n") for n, ways in enumerate(known, 1)
    ]
    assert_solves(gauntlet, f"two-queens/{program}.cpp", cases)


def test_all_queens_answers_have_the_known_lengths_and_hash(gauntlet):
    known = dict(enumerate([2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596], 4))
    cases = generate(gauntlet, "all-queens-hard")
    seen = set()
    for given, answer in cases.values():
        sizes = [int(n) for n in given.split()[1:]]
        seen.update(sizes)
        assert answer.count("\n") == sum(known[n] for n in sizes)
    assert seen == set(known)
    twelve = cases["backtracking/twelve"][1]
    assert hashlib.sha256(twelve.encode()).hexdigest().startswith("151a2ffd0263eaeb")


@pytest.mark.parametrize(
    ("output", "verdict"),
    [
        ("4 DDRR", "AC"),
        ("4 RRDD", "AC"),
        ("4 DRDR", "WA"),
        ("4 DDRL", "WA"),
        ("6 DUDDRR", "WA"),
        ("6 ULDDRR", "WA"),
    ],
)
def test_the_maze_takes_any_shortest_path_and_no_other(gauntlet, output, verdict):
    checker = ROOT / "reference" / "maze" / "checker.cpp"
    case = {"name": "ring", "text": "3 3\nS..\n.#.\n..E\n", "answer": "ring.ans"}
    settings = {"checker": str(checker), "groups": [{"name": "all", "points": 1, "cases": [case]}]}
    gauntlet.write("ring/gauntlet.yaml", yaml.dump({"format": "gauntlet-problem/1", **settings}))
    gauntlet.write("ring/ring.ans", "4\nRRDD\n")
    program = gauntlet.write("prints.py", f"print({output!r})")
    assert gauntlet.judge("ring", program)["verdict"] == verdict


def test_the_guide_builds_the_bundled_maze():
    page = (ROOT / "docs" / "guide" / "describe-an-input.md").read_text()
    written = yaml.safe_load(
        "".join(re.findall(r"gauntlet.yaml <<'EOF'\n(.*?)^EOF", page, re.M | re.S))
    )
    bundled = settings_of("maze")
    assert all(written[key] == bundled[key] for key in ("bounds", "input", "groups"))


def assert_fair_set(problem, cases):
    inputs = [given for given, _ in cases.values()]
    assert len(set(inputs)) == len(inputs)
    for given in inputs:
        assert given == "".join(
            " ".join(line.split()) + "\n" for line in given.splitlines() if line
        )
    answers = [answer for _, answer in cases.values()]
    assert answers.count("0\n") <= len(answers) / 4
    if not problem.startswith("all-queens"):
        lines = "".join(answers).split()
        assert lines.count("0") <= len(lines) / 4
    for group in settings_of(problem)["groups"]:
        own = {
            answer for name, (_, answer) in cases.items() if name.startswith(group["name"] + "/")
        }
        assert group["points"] == 0 or len(own) > 1, f"a constant earns {group['name']}"


@pytest.mark.parametrize("problem", PROBLEMS)
def test_any_seed_gives_a_fair_set_with_the_same_cases(gauntlet, problem):
    plain, seeded = generate(gauntlet, problem), generate(gauntlet, problem, "exam")
    assert plain.keys() == seeded.keys() and plain != seeded
    assert_fair_set(problem, plain)
    assert_fair_set(problem, seeded)


@pytest.mark.parametrize("problem", PROBLEMS)
def test_groups_add_up_and_are_in_both_statements(problem):
    settings = settings_of(problem)
    scored = [group for group in settings["groups"] if group["points"] > 0]
    assert sum(group["points"] for group in scored) == 100
    assert problem not in CLASSICS or len(scored) >= 4
    for language in ("en", "zh"):
        statement = (ROOT / "cases" / problem / settings["statements"][language]).read_text()
        assert all(f"| {group['name']} | {group['points']} |" in statement for group in scored)


@pytest.mark.parametrize("problem", [*CLASSICS, "maze"])
def test_every_wrong_solution_is_declared_and_explained(problem):
    folder = ROOT / "cases" / problem
    explained = {
        (folder / solution["program"]).resolve()
        for solution in settings_of(problem)["solutions"]
        if "mistake" in solution and solution["score"] < 100
    }
    assert explained == set((ROOT / "reference" / problem / "wrong").iterdir())


def assert_flawless(found):
    assert [item for check in found["checks"] for item in check["errors"] + check["warnings"]] == []


def assert_no_seed_raises_a_score(problem, solutions):
    """Wherever a solution loses a group, it does so to a case that every seed keeps."""
    recurring = {
        f"{group['name']}/{case['name']}{ending}"
        for group in settings_of(problem)["groups"]
        for case in group["cases"]
        if "generate" not in case or case.get("fixed")
        for ending in ([f"-{n + 1}" for n in range(case["count"])] if "count" in case else [""])
    }
    for solution in solutions:
        lost = {name.split("/")[0] for name in solution["caught_by"]}
        always = {name.split("/")[0] for name in recurring.intersection(solution["caught_by"])}
        assert always == lost, solution["program"]


@needs("javac", "python3")
@pytest.mark.parametrize("problem", PROBLEMS)
@pytest.mark.long
def test_verify_passes(gauntlet, problem):
    found = gauntlet.report("verify", problem)["problems"][0]
    assert_flawless(found)
    assert_no_seed_raises_a_score(problem, found["solutions"])
    skipped = [check["name"] for check in found["checks"] if check["status"] == "skipped"]
    assert set(skipped) <= ({"mistakes"} if problem.endswith("-hard") else {"ladder"})
    perfect = {s["program"].rsplit(".", 1)[1] for s in found["solutions"] if s["score"] == 100}
    assert problem not in CLASSICS or perfect == {"cpp", "java", "py"}


@needs("g++", "clang++")
@pytest.mark.parametrize("problem", CLASSICS)
def test_gcc_and_clang_generate_the_same_bytes(tmp_path, problem):
    calls = []
    for settings in (settings_of(problem), settings_of(f"{problem}-hard")):
        bounds = [f"{name}={value}" for name, value in settings["bounds"].items()]
        cases = [case for group in settings["groups"] for case in group["cases"]]
        texts = settings["stress"] + [case["generate"] for case in cases if "generate" in case]
        calls += [[*text.split()[1:], *bounds] for text in texts]

    def outputs(compiler):
        binary, source = tmp_path / compiler, ROOT / "generators" / problem / "generator.cpp"
        flags = ["-std=c++20", "-I", ROOT / "generators" / "kit"]
        subprocess.run([compiler, *flags, source, "-o", binary], check=True)
        return [
            subprocess.check_output([binary, *call, f"seed={seed}"])
            for seed, call in enumerate(calls * 3)
        ]

    assert outputs("g++") == outputs("clang++")


@pytest.mark.full
@needs("javac", "python3")
@pytest.mark.parametrize("problem", PROBLEMS)
def test_verify_passes_with_another_seed(gauntlet, problem):
    assert_flawless(gauntlet.report("verify", problem, "--seed", "exam")["problems"][0])


@pytest.mark.full
@pytest.mark.parametrize("problem", CLASSICS)
def test_many_seeds_give_fair_sets(gauntlet, problem):
    for seed in range(1, 41):
        assert_fair_set(problem, generate(gauntlet, problem, seed))


@pytest.mark.full
@needs("javac", "python3")
@pytest.mark.parametrize("problem", [*CLASSICS, "maze"])
def test_mutation_finds_no_hole(gauntlet, problem):
    mutation = gauntlet.report("verify", problem, "--mutate")["problems"][0]["mutation"]
    assert mutation["holes"] == []
    assert mutation["tried"] == mutation["possible"]
    assert mutation["killed"] > mutation["tried"] / 2
