"""Checkers that talk to the submission, or have it run several times."""

import pytest

from support import cases_of

HEADERS = "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n"

# Says a number, and wants twice that.
DOUBLER = r"""
int main(int argc, char** argv) {
  int number, reply;
  fscanf(fopen(argv[1], "r"), "%d", &number);
  printf("%d\n", number);
  fflush(stdout);
  if (scanf("%d", &reply) != 1 || reply != 2 * number) return 43;
  for (int i = 0; i < 50000; ++i) puts("well done");
  return 42;
}"""

# The first pass hides the number, and the second must give it back.
RELAY = """#!/bin/sh
read step number < "$1"
[ "$4" = talk ] && echo "$step $number"
read reply
if [ "$step" = encode ]; then
  echo "$number" > "$3/number"
  echo "decode $reply" > "$3/nextpass.in"
  exit 42
fi
[ "$4" = endless ] && cp "$1" "$3/nextpass.in"
[ "$reply" = "$(cat "$3/number")" ] && exit 42
exit 43
"""


def problem_with(gauntlet, checker, text="21"):
    gauntlet.write(
        "problem/gauntlet.yaml",
        f"format: gauntlet-problem/1\nlimits: {{time: 0.2}}\nchecker: {checker}\n"
        f"groups: [{{name: all, points: 1, cases: [{{name: one, text: '{text}'}}]}}]\n",
    )
    return "problem"


def interactive(gauntlet, source):
    gauntlet.write("problem/checker.c", HEADERS + source)
    return problem_with(gauntlet, "{program: checker.c, interactive: true}")


def program(gauntlet, body):
    start = 'int main(void) { int n; scanf("%d", &n); '
    return gauntlet.write("main.c", HEADERS + start + body + "}")


RIGHT = r'printf("%d\n", 2 * n); fflush(stdout);'
WRONG = 'puts("0"); fflush(stdout);'


@pytest.mark.parametrize(
    "body, verdict",
    [
        (RIGHT, "AC"),
        (RIGHT + "while (getchar() != EOF);", "AC"),
        (RIGHT + 'while (getchar() != EOF); for (n = 0; n < 99999; ++n) puts("more");', "AC"),
        (RIGHT + "return 3;", "RTE"),
        (RIGHT + "for (;;);", "TLE"),
        ("", "WA"),
        ("abort();", "RTE"),
        (WRONG + "for (;;) pause();", "WA"),
        (WRONG + "if (getchar(), getchar() == EOF) abort();", "WA"),
        ('for (;;) puts("0");', "WA"),
        (r'printf("%d\n", 2 * n); getchar(); getchar();', "TLE"),
    ],
)
def test_the_side_that_fails_first_decides(gauntlet, body, verdict):
    result = gauntlet.judge(interactive(gauntlet, DOUBLER), program(gauntlet, body), "--jobs", 1)
    assert result["verdict"] == verdict


def test_a_broken_checker_is_no_students_fault(gauntlet):
    problem = interactive(gauntlet, "int main(void) { abort(); }")
    result = gauntlet.judge(problem, program(gauntlet, "return 1;"), expect=3)
    assert (result["verdict"], result["score"]) == ("JE", None)


def test_endless_questions_end_at_the_deadline(gauntlet):
    patient = 'int main(void) { do { usleep(9999); puts("1"); fflush(stdout); } while (getchar() != EOF); return 43; }'
    body = 'do { putchar(63); fflush(stdout); } while (scanf("%d", &n) == 1);'
    assert (
        gauntlet.judge(interactive(gauntlet, patient), program(gauntlet, body))["verdict"] == "TLE"
    )


def test_the_time_that_the_checker_thinks_is_not_the_students(gauntlet):
    slow = DOUBLER.replace(
        "int number, reply;", "int number, reply; while (clock() < 2 * CLOCKS_PER_SEC);"
    )
    problem = interactive(gauntlet, "#include <time.h>\n" + slow)
    assert gauntlet.judge(problem, program(gauntlet, RIGHT))["verdict"] == "AC"


@pytest.mark.parametrize(
    "settings, reply, verdict",
    [
        ("arguments: plain", "$((-n))", "AC"),
        ("arguments: talk, interactive: true", "$((-n))", "AC"),
        ("arguments: endless", "$((-n))", "JE"),
        # Nothing that it writes survives the first pass.
        ("arguments: plain", "$(cat kept || echo 0); echo $n > kept", "WA"),
    ],
)
def test_several_passes(gauntlet, settings, reply, verdict):
    gauntlet.write("problem/relay.sh", RELAY)
    problem = problem_with(gauntlet, f"{{program: relay.sh, passes: 2, {settings}}}", "encode 7")
    submission = gauntlet.write("main.sh", f"#!/bin/sh\nread step n\necho {reply}\n")
    result = gauntlet.judge(problem, submission, expect=None)
    assert result["verdict"] == verdict
    assert verdict != "WA" or cases_of(result)[0]["message"].startswith("pass 2: ")


# As on Polygon: any reply will do here, and is passed on to a checker.
PASSES_ON = '#!/bin/sh\ncat "$1"\necho\nread reply\necho "$reply" > "$2"\n'


@pytest.mark.parametrize(
    "interactor, verdict",
    [(PASSES_ON, "JE"), ('#!/bin/sh\necho 21\nread reply\n[ "$reply" = 42 ]\n', "WA")],
)
def test_a_testlib_interactor_must_give_the_verdict(gauntlet, interactor, verdict):
    gauntlet.write("problem/talk.sh", interactor)
    problem = problem_with(gauntlet, "{program: talk.sh, convention: testlib, interactive: true}")
    result = gauntlet.judge(problem, program(gauntlet, WRONG), expect=None)
    assert result["verdict"] == verdict
    assert verdict != "JE" or "tout" in cases_of(result)[0]["message"]


def test_an_interactor_from_polygon_is_refused_before_anyone_is_judged(gauntlet):
    gauntlet.write("hydro/talk.cpp", "int main() { tout << ouf.readInt(); }")
    gauntlet.write("hydro/config.yaml", "type: interactive\ninteractor: talk.cpp\n")
    gauntlet.plain_problem([("21\n", "42\n")], "hydro")
    done = gauntlet.run("judge", "hydro", program(gauntlet, WRONG), expect=2)
    assert "writes to 'tout'" in done.stderr
