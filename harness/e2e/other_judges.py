"""Helpers for the tests of other judges' formats."""

from support import cases_of

TWICE = "print(2 * int(input()))\n"
# It is wrong from 100 on.
NARROW = "print(2 * (int(input()) % 100))\n"
TWICE_C = '#include <stdio.h>\nint main(void){int n;scanf("%d",&n);printf("%d\\n",2*n);}\n'


def write_all(gauntlet, folder, files):
    for name, text in files.items():
        gauntlet.write(f"{folder}/{name}", text)
    return folder


def outcome_of(result):
    return result["verdict"], result["score"], [case["verdict"] for case in cases_of(result)]


def scores_with_copy(gauntlet, problem, *submissions):
    """The score of each submission, which an export of the problem must give too."""
    told = gauntlet.run("export", problem, "--format", "gauntlet", "--out", "copy").stdout
    assert "cannot express" not in told
    results = [
        gauntlet.report("judge", name, *submissions)["results"] for name in (problem, "./copy")
    ]
    assert [outcome_of(one) for one in results[0]] == [outcome_of(one) for one in results[1]]
    return [result["score"] for result in results[0]]
