"""comparing a class's programs with each other"""

import csv
import random

from measure import Bench, show

# A language that needs no compiler, so that the class is graded quickly.
LANGUAGES = """format: gauntlet-languages/1
languages:
  mock: {family: c, extensions: [.mock], tool: "true", run: "{tool}"}
"""
STATEMENTS = [
    "X = E;",
    "X += E;",
    "table[X] = E;",
    "if (E < E) X = E;",
    "for (int i = 0; i < X; i++) X += E;",
    "while (X > E) X /= 2;",
    'printf("%d\\n", E);',
]


def random_function(seed: int) -> str:
    """Returns the body of a function: 18 lines."""
    choose = random.Random(seed).choice

    def expand(letter: str) -> str:
        if letter == "E":
            term = choose(["X", "table[X]", "abs(X)", str(choose(range(30)))])
            return "".join(map(expand, term + choose(["", f" {choose('+-*/%')} E"])))
        return choose("abcd") if letter == "X" else letter

    return "".join("  " + "".join(map(expand, choose(STATEMENTS))) + "\n" for _ in range(18))


def program(number: int) -> str:
    """Returns 100 lines. All share one function, and every tenth has three of the one before."""
    source = number - 1 if number % 10 == 9 else number
    seeds = [0, *(5 * source + i for i in (1, 2, 3)), 5 * number + 4]
    names = ["f0", "f1", "f2", "f3", "main"]
    return "".join(
        f"int {name}(int a, int b, int c, int d) {{\n{random_function(seed)}"
        f"  return {names[i - 1] if i else 'abs'}(a, b, c, d); }}\n"
        for i, (name, seed) in enumerate(zip(names, seeds, strict=True))
    )


def compare(bench: Bench, count: int, rounds: int) -> tuple[float, float, float]:
    """Returns the seconds of a regrade, those that comparing took of it, and its peak memory."""
    for number in range(count):
        bench.write(f"class{count}/s{number}/idle.mock", program(number))
    command = ["env", "GAUNTLET_LANGUAGES=languages.yaml", str(bench.binary), "grade"]
    command += [f"class{count}", "--problem", "./idle", "--no-explain", "--jobs", "2", "--out"]
    whole = [*command, f"whole{count}"]
    # Shards do all the same work, but are not compared.
    shards = [[*command, f"shard{count}-{i}", "--shard", f"{i}/2"] for i in (1, 2)]
    for first_run in (whole, *shards):
        bench.run(*first_run)
    with_it, without = bench.medians(
        lambda: bench.run(*whole).seconds,
        lambda: sum(bench.run(*shard).seconds for shard in shards),
        rounds=rounds,
    )
    with (bench.folder / f"whole{count}/similar.csv").open(encoding="utf-8-sig") as table:
        top = [{row["student_a"], row["student_b"]} for row in csv.DictReader(table)][: count // 10]
    if any({f"s{n - 1}", f"s{n}"} not in top for n in range(9, count, 10)):
        raise RuntimeError("the copies are not the most alike")
    return with_it, with_it - without, bench.run(*whole).peak_mib


def main(bench: Bench) -> None:
    bench.write("languages.yaml", LANGUAGES)
    bench.write("idle/1.in", "1\n")
    bench.write("idle/1.ans", "")
    few = 10 if bench.quick else 1000
    whole, small, peak = compare(bench, few, rounds=5)
    detail = f"of a regrade that takes {whole:.2f} s"
    show(f"Comparing {few:,} programs of 100 lines", small, detail, 5, unit="s")
    show("  the peak memory of that regrade", peak, "", 256, unit="MiB")
    _, large, peak = compare(bench, 10 * few, rounds=1)
    detail = f"{large:.1f} s, {peak:.0f} MiB"
    show(f"Comparing {10 * few:,} ÷ comparing {few:,}", large / small, detail, 20)
