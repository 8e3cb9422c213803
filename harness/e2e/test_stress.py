"""`gauntlet stress` and `judge --explain`."""

import shlex
import subprocess

import pytest
import yaml

from support import ROOT, needs

GENERATOR = r"""
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int main(int argc, char** argv) {
  int most = 0, top = 1000;
  for (int i = 1; i < argc; i++) {
    if (!strncmp(argv[i], "seed=", 5)) srand(strtoull(argv[i] + 5, 0, 10));
    sscanf(argv[i], "n=%d", &most);
    sscanf(argv[i], "top=%d", &top);
  }
  int n = most / 2 + 1 + rand() % (most - most / 2);
  printf("%d\n", n);
  while (n--) printf("%d%c", 1 + rand() % top, n ? ' ' : '\n');
}
"""
VALIDATOR = r"""
#include <stdio.h>
int main(void) {
  int n, x;
  if (scanf("%d", &n) != 1 || n < 1 || getchar() != '\n') return 43;
  while (n--) if (scanf("%d", &x) != 1 || x < 1 || getchar() != (n ? ' ' : '\n')) return 43;
  return getchar() == EOF ? 42 : 43;
}
"""
PROBLEM = """\
format: gauntlet-problem/1
reference: reference.c
validator: validator.c
generators: {list: generator.c}
stress: [list n=12, list n=40, list n=9 top=2000000000]
groups:
  - name: hidden
    points: 100
    cases:
      - {name: random, generate: list n=40, count: 2}
      - {name: large, generate: list n=40 top=2000000000}
"""


def summing(each="", end='printf("%lld\\n", sum);'):
    """A program that adds up a list, with a statement for each item `x` and one at the end."""
    return f"""#include <stdio.h>
#include <stdlib.h>
#include <time.h>
int main(void) {{
  int n, x; long long sum = 0; scanf("%d", &n);
  for (int i = 0; i < n; i++) {{ scanf("%d", &x); sum += x;
    {each}
  }}
  {end}
}}
"""


DROPS_LARGE = summing("if (i > 0 && x >= 700) sum -= x;")


@pytest.fixture
def total(gauntlet):
    """A problem with no shrinker and no known wrong solutions."""
    gauntlet.write("total/generator.c", GENERATOR)
    gauntlet.write("total/validator.c", VALIDATOR)
    gauntlet.write("total/reference.c", summing())
    return gauntlet.write("total/gauntlet.yaml", PROBLEM).parent


def stress(gauntlet, *arguments, **options):
    return gauntlet.report("stress", *arguments, **options)["results"][0]


def explained(gauntlet, problem, source, name="student.c"):
    return gauntlet.judge(problem, gauntlet.write(name, source), "--explain")


def test_a_right_program_survives_every_run(gauntlet, total):
    result = stress(gauntlet, total, total / "reference.c", "--runs", 300, expect=0)
    assert (result["verdict"], result["runs"]) == ("AC", 300)
    assert "counterexample" not in result


def test_the_generic_shrinker_finds_the_boundary(gauntlet, total):
    example = stress(gauntlet, total, gauntlet.write("a.c", DROPS_LARGE), expect=1)[
        "counterexample"
    ]
    assert (example["input"], example["expected"], example["actual"]) == (
        "2\n1 700\n",
        "701\n",
        "1\n",
    )


@pytest.mark.unsanitized
def test_the_seed_alone_decides_the_result(gauntlet, total):
    source = gauntlet.write("a.c", summing("if (x == 77) sum++;"))

    def search(seed, jobs):
        result = stress(gauntlet, total, source, "--seed", seed, "--jobs", jobs, expect=1)
        return result["runs"], result["notes"], result["counterexample"]

    assert search(5, 1) == search(5, 3) != search(6, 1)


def test_shrinking_keeps_the_kind_of_failure(gauntlet, total):
    source = summing("if (n >= 4) abort(); sum++;")
    example = stress(gauntlet, total, gauntlet.write("a.c", source))["counterexample"]
    assert (example["verdict"], example["input"]) == ("RTE", "4\n1 1 1 1\n")


def test_an_overrun_is_a_failure(gauntlet, total):
    source = gauntlet.write("a.c", summing("while (n >= 2) putchar('x');"))
    example = stress(gauntlet, total, source, "--output-limit", 0.01)["counterexample"]
    assert (example["verdict"], example["input"]) == ("OLE", "2\n1 1\n")


@pytest.mark.unsanitized
def test_the_printed_command_replays_the_failure(gauntlet, total):
    gauntlet.write("it's a.c", DROPS_LARGE)
    printed = gauntlet.run("stress", "total", "it's a.c", expect=1).stdout
    command = shlex.split(printed.split("Replay it with:")[1])
    result = stress(gauntlet, *command[2:], expect=1)
    assert (result["runs"], result["counterexample"]["input"]) == (1, "2\n1 700\n")
    gauntlet.write("it's a.c", summing())
    gauntlet.run(*command[1:])
    assert "invalid" in gauntlet.run(*command[1:-1], "2\\n1\\n", expect=2).stderr


def test_a_replay_is_valid_under_the_bounds_of_a_group(gauntlet):
    gauntlet.write("p/gen.sh", "#!/bin/sh\necho 5\n")
    gauntlet.write("p/valid.sh", '#!/bin/sh\n[ "$1" = most=9 ] && exit 42\n')
    echo = gauntlet.write("p/echo.sh", "#!/bin/sh\ncat\n")
    gauntlet.write(
        "p/gauntlet.yaml",
        "format: gauntlet-problem/1\nreference: echo.sh\nvalidator: valid.sh\n"
        "generators: {g: gen.sh}\n"
        "groups: [{name: a, points: 1, bounds: {most: 9}, cases: [{name: a, generate: g}]}]",
    )
    assert stress(gauntlet, "p", echo, "--replay", "5\\n")["verdict"] == "AC"


def test_a_saved_case_catches_the_program(gauntlet, total):
    source = gauntlet.write("a.c", summing("if (x == 77 && n < 13) sum++;"))
    assert gauntlet.judge(total, source)["verdict"] == "AC"
    assert "hidden" in gauntlet.run("stress", total, source, "--save", "hiden", expect=2).stderr
    gauntlet.run("stress", total, source, "--save", "hidden", expect=1)
    assert (total / "cases/hidden/stress.in").read_text() == "1\n77\n"
    assert gauntlet.judge(total, source)["verdict"] == "WA"


def test_a_flaky_program_is_reported_as_such(gauntlet, total):
    source = summing("struct timespec t; clock_gettime(CLOCK_REALTIME, &t); sum += t.tv_nsec;")
    assert "run to run" in stress(gauntlet, total, gauntlet.write("a.c", source))["diagnosis"]


@pytest.mark.parametrize(
    ("name", "source", "words"),
    [
        ("generator.c", "int main(void) { return 3; }", "generator"),
        (
            "generator.c",
            '#include <stdio.h>\nint main(void) { puts("2\\n0 900"); }',
            "invalid input",
        ),
        ("reference.c", summing("abort();"), "reference"),
    ],
)
def test_a_fault_of_the_problem_is_not_the_students(gauntlet, total, name, source, words):
    (total / name).write_text(source)
    assert (
        words in gauntlet.run("stress", total, gauntlet.write("a.c", DROPS_LARGE), expect=2).stderr
    )


def test_unusable_arguments_are_explained(gauntlet):
    source = gauntlet.write("a.c", DROPS_LARGE)
    assert "--reference" in gauntlet.run("stress", gauntlet.sum_problem(), source, expect=2).stderr
    assert "--reference" in gauntlet.run("stress", source, expect=2).stderr


BARE_SEED = GENERATOR.replace("int most = 0,", "srand(atoi(argv[1])); int most = 30,").replace(
    "seed=", "none="
)


@pytest.mark.parametrize(
    ("generator", "call"), [(BARE_SEED, "gen.c"), (GENERATOR, "gen.c n=30")], ids=["bare", "named"]
)
def test_it_works_without_a_problem(gauntlet, generator, call):
    gauntlet.write("gen.c", generator)
    gauntlet.write("right.c", summing())
    source = gauntlet.write("a.c", summing("if (i > 0 && x == 700) sum--;"))
    result = stress(gauntlet, "--generator", call, "--reference", "right.c", source, expect=1)
    assert result["counterexample"]["input"] == "2\n1 700\n"
    assert any("no validator" in note for note in result["notes"])


@needs("python3")
def test_programs_in_other_languages_run_once_per_input(gauntlet):
    gauntlet.write("gen.py", "import sys\nprint(1)\nprint(int(sys.argv[1]) % 3 + 1)\n")
    gauntlet.write("right.py", "input()\nprint(input())\n")
    source = gauntlet.write("a.c", summing())
    result = stress(
        gauntlet, "--generator", "gen.py", "--reference", "right.py", source, "--runs", 3
    )
    assert (result["verdict"], result["runs"]) == ("AC", 3)


def test_an_interactive_problem_needs_no_reference(gauntlet, total):
    (total / "interactor.c").write_text(
        "#include <stdio.h>\nint main(int argc, char** argv) { int n, x; long long sum = 0, said;\n"
        'FILE* in = fopen(argv[1], "r"); fscanf(in, "%d", &n); printf("%d\\n", n);\n'
        'while (n--) fscanf(in, "%d", &x), sum += x, printf("%d\\n", x);\n'
        'fflush(stdout); return scanf("%lld", &said) == 1 && said == sum ? 42 : 43; }'
    )
    settings = PROBLEM.replace(
        "reference: reference.c", "checker: {program: interactor.c, interactive: true}"
    )
    (total / "gauntlet.yaml").write_text(settings)
    assert explained(gauntlet, total, DROPS_LARGE)["counterexample"]["input"] == "2\n1 700\n"


def test_static_initialisers_run_anew_for_each_input(gauntlet, total):
    (total / "reference.c").write_text(
        "#include <stdio.h>\nint n, x; long long sum;\n"
        '__attribute__((constructor)) static void early(void) { scanf("%d", &n); }\n'
        'int main(void) { while (n--) scanf("%d", &x), sum += x; printf("%lld\\n", sum); }'
    )
    stress(gauntlet, total, gauntlet.write("a.c", summing()), "--runs", 40, expect=0)


@pytest.mark.parametrize(
    ("end", "words"),
    [
        ('printf("The sum is %lld.\\n", sum);', "extra text"),
        ('printf("%d\\n", (int)sum);', "32 bits"),
        ('printf("%lld\\n", sum - 1);', "1 too small"),
    ],
)
def test_general_mistakes_are_named(gauntlet, total, end, words):
    result = explained(gauntlet, total, summing(end=end))
    assert words in result["diagnosis"]
    assert result["counterexample"]["expected"] != result["counterexample"]["actual"]


def test_explaining_changes_nothing_else_and_is_stored(gauntlet, total):
    source = gauntlet.write("a.c", summing("sum += clock() + (size_t)&x % 100000;"))
    plain = gauntlet.judge(total, source)
    first = gauntlet.judge(total, source, "--explain")
    assert first == gauntlet.judge(total, source, "--explain")
    assert first.pop("counterexample") and first.pop("diagnosis")
    assert first == plain


def test_a_hidden_case_is_never_shown(gauntlet, total):
    secret = "1\n987654\n"
    (total / "generator.c").write_text('#include <stdio.h>\nint main(void) { puts("1\\n987654"); }')
    (total / "gauntlet.yaml").write_text(
        PROBLEM.split("      - {name: random")[0]
        + f"      - {{name: a, text: {secret!r}}}".replace("'", '"')
    )
    result = explained(gauntlet, total, summing("sum /= 2;"))
    assert result["verdict"] == "WA"
    assert "counterexample" not in result
    with (total / "gauntlet.yaml").open("a") as settings:
        settings.write('\n  - {name: open, points: 0, cases: [{name: a, text: "1\\n4\\n"}]}\n')
    result = gauntlet.judge(total, "student.c", "--explain", "--group", "open")
    assert result["verdict"] == "WA"
    assert "counterexample" not in result


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ("static int seen[10]; seen[x * 100000LL]++; sum += seen[0];", "out of bounds"),
        ("sum += 100 / (x / 5000);", "divides by zero"),
        ("int* volatile p = 0; *p = x;", "null pointer"),
    ],
)
def test_a_crash_gets_its_source_line(gauntlet, total, statement, words):
    result = explained(gauntlet, total, summing(statement))
    assert result["verdict"] == "RTE"
    assert "line 7 " in result["diagnosis"] and words in result["diagnosis"]


def test_a_problem_without_generators_still_gets_a_diagnosis(gauntlet):
    source = "#include <vector>\nint main() {\n  std::vector<int> v;\n  return v[3];\n}\n"
    result = explained(gauntlet, gauntlet.sum_problem(), source, "a.cpp")
    assert "line 4 " in result["diagnosis"]
    assert "counterexample" not in result


# Written apart from the bundled solutions: bit masks and return values instead of arrays and a counter.
def rooks(
    step="count(r + 1, left - 1, used | 1 << c)", free="!(used >> c & 1)", before="", shown="ways"
):
    return f"""#include <stdio.h>
int n; char board[12][12];
long count(int from, int left, int used) {{
  long ways = !left;
  for (int r = from; left && r < n; r++)
    for (int c = 0; c < n; c++)
      if (board[r][c] == '#' && {free}) ways += {step};
  return ways;
}}
int main(void) {{
  long all = 0, last = 0;
  for (int k; scanf("%d %d", &n, &k) == 2 && n > 0;) {{
    for (int r = 0; r < n; r++) scanf("%s", board[r]);
    {before}
    long ways = count(0, k, 0);
    all += ways;
    printf("%ld\\n", {shown});
    last = ways;
  }}
}}
"""


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (rooks(step="count(from + 1, left - 1, used | 1 << c)"), "the one it started in"),
        (rooks(free="1"), "share a column"),
        (rooks(before="k--;"), "k - 1 pieces"),
        (rooks(shown="all"), "not reset"),
        (rooks(shown="ways + 2 * last"), "alone, but not together"),
        (rooks(shown="ways * 3"), None),
        (rooks(shown="0L"), None),
        (rooks(free="!(used >> c & 1) && r + c != 2"), None),
    ],
    ids=lambda value: str(value)[:20] if len(str(value)) < 40 else "rooks",
)
def test_known_mistakes_are_recognised_in_other_programs(gauntlet, source, words):
    result = explained(gauntlet, "rooks", source)
    assert "counterexample" in result
    assert words in result["diagnosis"] if words else "diagnosis" not in result


def wrong_solutions():
    for name in ("rooks", "two-queens", "all-queens"):
        folder = ROOT / "cases" / name
        for solution in yaml.safe_load((folder / "gauntlet.yaml").read_text())["solutions"]:
            if "mistake" in solution:
                path = (folder / solution["program"]).resolve()
                yield pytest.param(name, path, solution["mistake"], id=f"{name}/{path.stem}")


@pytest.fixture(scope="session")
def shrinker_of(tmp_path_factory):
    """Compiles a bundled problem's shrinker, to list steps without going through the search."""
    folder = tmp_path_factory.mktemp("shrinkers")

    def compiled(name):
        if not (folder / name).exists():
            source = ROOT / "generators" / name / "shrinker.cpp"
            subprocess.run(
                ["g++", "-std=c++20", "-I", ROOT / "generators/kit", source, "-o", folder / name],
                check=True,
            )
        return folder / name

    return compiled


# They need a large count or a large board.
NEED_LARGER_BOARDS = {"sixteen_bit_count", "crashes_at_eight"}


@pytest.mark.full
@pytest.mark.unsanitized
@pytest.mark.parametrize(("name", "path", "mistake"), list(wrong_solutions()))
def test_every_bundled_mistake_is_found_shrunk_and_named(
    gauntlet, shrinker_of, name, path, mistake
):
    result = stress(gauntlet, name, path, "--explain", "--runs", 5000, expect=1)
    text = result["counterexample"]["input"]
    if result["verdict"] == "WA":
        assert result["diagnosis"] == mistake
    else:
        assert " line " in result["diagnosis"]
    if name == "rooks" and path.stem not in NEED_LARGER_BOARDS:
        sizes = [int(line.split()[0]) for line in text.splitlines()[:-1] if " " in line]
        assert len(sizes) <= 2 and max(sizes) <= 3

    bounds = yaml.safe_load((ROOT / "cases" / name / "gauntlet.yaml").read_text())["bounds"]
    command = [shrinker_of(name), *(f"{key}={value}" for key, value in bounds.items())]
    steps = subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout
    for step in steps.split("\0")[:-1]:
        replayed = stress(gauntlet, name, path, "--replay", step.replace("\n", "\\n"))
        assert replayed["verdict"] != result["verdict"], step
