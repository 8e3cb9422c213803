"""Nothing about the machine, the cache or a broken case is a student's failure."""

import os
import resource
import subprocess
from functools import partial

import pytest
import yaml
from classroom import RIGHT, WRONG, Classroom

from site_setup import FIXTURES, Setting, kernel_offers, result_of, wait_for_program
from support import SUM_C, cases_of

MIB = 1 << 20
DEEP_C = (
    "long deep(long n){volatile char b[100];b[0]=0;return n?deep(n-1)+b[0]:0;}\n"
    + SUM_C.replace("a+b", "a+b+deep(300000)")
)
SUM_SH = "#!/bin/sh\nread a b; echo $((a+b))\n"
LOW_LIMITS = [
    (resource.RLIMIT_STACK, MIB, "ulimit -s"),
    (resource.RLIMIT_AS, 600 * MIB, "ulimit -v"),
    (resource.RLIMIT_DATA, 300 * MIB, "ulimit -d"),
    (resource.RLIMIT_FSIZE, 64 << 10, "ulimit -f"),
    (resource.RLIMIT_CPU, 2, "ulimit -t"),
    (resource.RLIMIT_NPROC, 100, "ulimit -u"),
    (resource.RLIMIT_NOFILE, 40, "ulimit -n"),
    (resource.RLIMIT_SIGPENDING, 1, "ulimit -i"),
]


@pytest.fixture
def fresh(gauntlet):
    """The command with a cache of its own, and the problem `sum`."""
    gauntlet.cache = gauntlet.folder / "cache"
    gauntlet.sum_problem()
    return gauntlet


def hard(kind, value):
    return {"preexec_fn": partial(resource.setrlimit, kind, (value, value))}


def language(gauntlet, name, **keys):
    table = {"format": "gauntlet-languages/1", "languages": {name: keys}}
    gauntlet.write(".config/gauntlet/languages.yaml", yaml.safe_dump(table))


def flags(result):
    return "\n".join(flag["text"] for flag in result.get("flags", []))


@pytest.mark.unsanitized
def test_soft_limits_are_raised(fresh):
    def lower_all():
        for kind, value, _ in LOW_LIMITS:
            resource.setrlimit(kind, (value, resource.getrlimit(kind)[1]))

    fresh.write("deep.c", DEEP_C)
    assert fresh.judge("sum", "deep.c", preexec_fn=lower_all)["verdict"] == "AC"


@pytest.mark.unsanitized
@pytest.mark.parametrize(("kind", "value", "name"), LOW_LIMITS)
def test_a_hard_limit_that_is_too_low_is_named(fresh, kind, value, name):
    fresh.write("sum.c", SUM_C)
    done = fresh.run("judge", "sum", "sum.c", expect=3, **hard(kind, value))
    assert name in " ".join((done.stdout + done.stderr).split())
    shown = fresh.run("doctor", expect=3, **hard(kind, value)).stdout
    assert any(name in line and "too low" in line for line in shown.splitlines())


@pytest.mark.unsanitized
def test_under_a_modest_hard_limit_only_a_crash_is_in_doubt(fresh):
    usual_stack = hard(resource.RLIMIT_STACK, 8 * MIB)
    programs = {"deep.c": DEEP_C, "right.c": RIGHT, "wrong.c": WRONG, "broken.c": "int main( {"}
    programs["raises.py"] = "print(1 // 0)"
    for name, text in programs.items():
        fresh.write(name, text)
    results = fresh.report("judge", "sum", *programs, expect=3, **usual_stack)["results"]
    assert [result["verdict"] for result in results] == ["JE", "AC", "WA", "CE", "RTE"]
    assert "stack size (ulimit -s) is only 8192 KiB" in results[0]["message"]
    assert fresh.judge("sum", "deep.c")["verdict"] == "AC"


@pytest.mark.unsanitized
def test_memory_that_a_hard_limit_refuses_gives_no_wrong_answer(fresh):
    asks = "void* volatile room=malloc(5L<<30);if(!room)return 0;scanf"
    fresh.write("sum.c", "#include <stdlib.h>\n" + SUM_C.replace("scanf", asks))
    result = fresh.judge("sum", "sum.c", expect=3, **hard(resource.RLIMIT_AS, 4096 * MIB))
    assert "ulimit -v" in result["message"]


@pytest.mark.unsanitized
def test_a_generator_is_not_blamed_for_a_hard_limit(fresh):
    fresh.write("made/deep.c", DEEP_C.replace('scanf("%ld %ld",&a,&b)', "a=b=1"))
    fresh.write(
        "made/gauntlet.yaml",
        "format: gauntlet-problem/1\nreference: deep.c\ngenerators: {deep: deep.c}\n"
        "groups: [{name: all, points: 1, cases: [{name: one, generate: deep}]}]\n",
    )
    limited = hard(resource.RLIMIT_STACK, 8 * MIB)
    assert "ulimit -s" in fresh.run("generate", "made", "--out", "o", expect=3, **limited).stderr


@pytest.mark.unsanitized
def test_a_checker_whose_child_meets_a_hard_limit_rejects_nothing(fresh):
    fresh.write("made/check.sh", "#!/bin/bash\n(f() { f; }; f) && exit 42\nexit 43\n")
    fresh.write("made/any.ans", "")
    fresh.write(
        "made/gauntlet.yaml",
        "format: gauntlet-problem/1\nchecker: {program: check.sh}\n"
        "groups: [{name: all, points: 1, cases: [{name: a, text: 1 2, answer: any.ans}]}]\n",
    )
    fresh.write("sum.sh", SUM_SH)
    result = fresh.judge("made", "sum.sh", expect=3, **hard(resource.RLIMIT_STACK, 8 * MIB))
    assert "ulimit -s" in result["message"]


def test_a_build_does_not_cross_tiers(fresh):
    fresh.write("peek.c", f'int main(){{return 0*(\n#include "{fresh.folder}/sum/1.ans"\n);}}\n')
    assert fresh.judge("sum", "peek.c", "--isolation", "none")["verdict"] == "WA"
    assert fresh.judge("sum", "peek.c")["verdict"] == "CE"


def test_each_input_of_a_toolchain_makes_builds_and_results_stale(fresh):
    library = fresh.folder / "library"
    fresh.write("library/deep/step", "0\n")
    tool = fresh.write("tools/toy", '#!/bin/sh\ncp "$1" "$2"\n', 0o755)
    fresh.write("a.toy", f"read a b; read c <{library}/deep/step || exit 1; echo $((a+b+c+MORE))")
    keys = {
        "extensions": ["toy"],
        "tool": str(tool),
        "compile": "{tool} {main} {out}/main",
        "run": "/bin/sh {program}/main",
        "needs_processes": True,
    }

    def verdict(**changes):
        keys.update(changes)
        language(fresh, "toy", **keys)
        return fresh.judge("sum", "a.toy")["verdict"]

    assert verdict() == "RTE"
    assert verdict(readable=[str(library)]) == "AC"
    fresh.write("library/deep/step", "1\n")
    assert verdict() == "WA"
    assert verdict(environment=["MORE=-1"]) == "AC"
    fresh.write("tools/toy", "#!/bin/sh\nexit 1\n")
    assert verdict() == "CE"


class Toy:
    """A language whose compiler also runs a script that no key of the cache can see."""

    def __init__(self, gauntlet):
        self.gauntlet = gauntlet
        self.hidden = gauntlet.write("hidden.sh", "")
        tool = gauntlet.write("tools/toy", f'#!/bin/sh\ncp "$1" "$2"\n. {self.hidden}\n', 0o755)
        gauntlet.write("a.toy", SUM_SH)
        language(
            gauntlet,
            "toy",
            extensions=["toy"],
            tool=str(tool),
            version=["/dev/null", "/dev/stdout"],
            compile="{tool} {main} {out}/main",
            run="/bin/sh {program}/main",
            hello="echo hello",
        )
        assert self.verdict("") == "AC"

    def verdict(self, script, *options, only_for="a.toy"):
        self.hidden.write_text(f'case "$1" in {only_for}) {script};; esac\n')
        arguments = ("sum", "a.toy", "--isolation", "none", *options)
        return self.gauntlet.judge(*arguments, expect=None)["verdict"]


def test_rerun_builds_again_and_a_failed_build_is_not_kept(fresh):
    toy = Toy(fresh)
    spoil = 'echo "echo 0" >"$2"'
    assert toy.verdict(spoil) == "AC"
    assert toy.verdict(spoil, "--rerun") == "WA"
    assert toy.verdict("") == "WA"
    assert toy.verdict("exit 1", "--rerun") == "CE"
    assert toy.verdict("") == "AC"


def test_a_plain_compile_error_is_kept_until_the_toolchain_is_found_broken(fresh):
    toy = Toy(fresh)
    mistake = "echo 'a.toy:1:2: error: expected a semicolon'; exit 1"
    fresh.write("a.toy", SUM_SH + "# not built yet\n")
    assert toy.verdict(mistake) == "CE"
    assert toy.verdict("") == "CE"
    assert toy.verdict("exit 1", only_for="Hello.toy") == "JE"
    assert toy.verdict("") == "AC"


def test_a_compiler_that_the_machine_stops_gives_no_compile_error(fresh):
    toy = Toy(fresh)
    fresh.write("a.toy", SUM_SH + "# not built yet\n")
    for fault in (
        "kill -TERM $$",
        "exit 137",
        "echo 'collect2: fatal error: ld terminated with signal 9 [Killed]'; exit 1",
        "echo 'a.c:3:1: fatal error: error writing to x.s: No space left on device'; exit 1",
        "echo 'gcc: fatal error: cannot execute as: No such file or directory'; exit 1",
    ):
        assert toy.verdict(fault) == "JE", fault
    assert toy.verdict("exit 1", only_for="*.toy") == "JE"
    assert toy.verdict("echo 'a.c:1:2: error: #error No space left on device'; exit 1") == "CE"
    assert toy.verdict("") == "AC"


def edit_while_judging(site, arguments, name, text):
    """Edits a file while the first case runs. The program waits in `sleep` until that is done."""
    with site.start(*arguments) as judge:
        sleeper = wait_for_program(judge, "sleep")
        site.write(name, text)
        os.kill(sleeper, 15)
        return result_of(judge)


PAUSING_SH = SUM_SH + '[ "$a" = 1 ] && sleep 1; exit 0\n'


@pytest.mark.parametrize("setting", [Setting("none", root=False)], ids=str)
@pytest.mark.parametrize("name", ["sum/2.in", "sum/2.ans"])
def test_a_case_that_is_edited_during_a_run_does_not_count(site, name):
    site.sum_problem()
    site.write("sum.sh", PAUSING_SH)
    before = (site.folder / name).read_text()
    result = edit_while_judging(site, ("sum", "sum.sh"), name, "7 7\n")
    assert f"{name} changed" in result["message"] and result["verdict"] == "JE"
    site.write(name, before)
    assert site.judge("sum", "sum.sh", "--isolation", "none")["verdict"] == "AC"


def test_placeholders_in_file_names_are_plain_text(gauntlet):
    gauntlet.sum_problem(1)
    name = "a {program}{scratch}{main}{memory_mib}{brace}"
    gauntlet.write(f"{name}.py", "print(sum(map(int, input().split())))")
    gauntlet.write(f"project/{name}.c", '#include "sum.h"\n')
    gauntlet.write(f"project/{name}/sum.h", SUM_C)
    gauntlet.run("judge", "sum", f"{name}.py", "project")


def test_an_answer_above_the_output_limit_is_the_teachers_error(gauntlet):
    room = Classroom(gauntlet)
    room.hand_in({"ann/sum.c": RIGHT})
    gauntlet.write("sum/2.ans", "1234567\n" * 200)
    said = "case all/2: the answer is larger than the output limit of 0.001 MiB"
    assert said in room.grade("--output-limit", 0.001, expect=2).stderr
    gauntlet.write("long.sh", "#!/bin/sh\nyes 1234567 | head -200")
    assert said in gauntlet.run("judge", "sum", "long.sh", "--output-limit", 0.001, expect=2).stderr

    # With a tolerance, a shorter output could be right.
    gauntlet.write(
        "sum/gauntlet.yaml",
        "format: gauntlet-problem/1\ncompare: {absolute_tolerance: 1}\n"
        "groups: [{name: all, points: 1, cases: [{name: b, input: 2.in, answer: 2.ans}]}]\n",
    )
    result = gauntlet.judge("sum", "long.sh", "--output-limit", 0.001, expect=3)
    assert "larger than the output limit" in result["message"]


def test_cases_that_contradict_each_other_are_flagged(gauntlet):
    problem = gauntlet.plain_problem([("1 2\n", "3\n"), ("1 2\n", "4\n")])
    result = gauntlet.judge(problem, gauntlet.write("sum.c", SUM_C))
    assert flags(result) == "Cases all/1 and all/2 have the same input and different answers"
    assert result["flags"][0]["unsettles"]


def test_a_program_that_varies_is_flagged_and_stays_so(fresh):
    fresh.write("random.sh", "#!/bin/sh\nod -An -N8 -tu8 /dev/urandom\n")
    fresh.write("steady.sh", "#!/bin/sh\necho 0 # not random\n")
    for _ in range(2):
        result = fresh.judge("sum", "random.sh", "--explain")
        assert "differently from run to run" in flags(result)
        assert "differently from run to run" in result["diagnosis"]
        assert not result["flags"][0].get("unsettles")
        assert [case["verdict"] for case in cases_of(result)] == ["WA", "WA"]
        assert flags(fresh.judge("sum", "steady.sh", "--explain")) == ""


def test_a_rerun_that_passes_shows_variation(fresh):
    step = fresh.write("step", "1\n")
    fresh.write("sum.sh", f"#!/bin/sh\nread a b; read c <{step}; echo $((a+b+c))\n")
    assert flags(fresh.judge("sum", "sum.sh", "--isolation", "none")) == ""
    step.write_text("0\n")
    result = fresh.judge("sum", "sum.sh", "--isolation", "none", "--rerun")
    assert result["verdict"] == "AC" and "run to run" in flags(result)


def test_a_failed_write_names_the_file_and_the_remedy(gauntlet):
    problem = gauntlet.sum_problem(1)
    gauntlet.write("sum.sh", SUM_SH)
    done = gauntlet.run("judge", problem, "sum.sh", "--report", "/dev/full", expect=(2, 3))
    assert "/dev/full: No space left on device. Free some space" in done.stderr


def wrap_in(site, fixture):
    """Makes the site start a fixture instead, and returns the real command."""
    if not kernel_offers(site.setting.tier, site.identity):
        pytest.skip("this kernel lacks the tier")
    real, site.binary = site.binary, site.binary.with_name(fixture)
    subprocess.run(["gcc", "-o", site.binary, FIXTURES / f"{fixture}.c", "-lseccomp"], check=True)
    return real


@pytest.mark.unsanitized
@pytest.mark.parametrize("setting", [Setting("landlock", root=False)], ids=str)
def test_the_landlock_of_rhel_9_7(site):
    real = wrap_in(site, "rhel97")
    site.write("signal.sh", "#!/bin/sh\nkill -0 $PPID 2>/dev/null || echo 11\n")
    for tier in ((), ("--isolation", "landlock")):
        site.run(real, "judge", "sum", "probe", *tier, expect=1)
    site.run(real, "judge", "sum", "signal.sh", "--isolation", "landlock")
    assert "Made of Landlock ABI 5" in site.run(real, "doctor", env={"PATH": "/nowhere"}).stdout


@pytest.mark.unsanitized
@pytest.mark.parametrize("setting", [Setting("namespaces", root=False)], ids=str)
def test_a_machine_without_network_namespaces(site):
    real = wrap_in(site, "deny")
    opens = "socket(AF_INET,SOCK_STREAM,0)<0&&socket(AF_UNIX,SOCK_DGRAM,0)<0?a+b:0"
    site.write("sum.c", "#include <sys/socket.h>\n" + SUM_C.replace("a+b", opens))
    report = site.report("network", real, "judge", "sum", "sum.c", expect=0)
    assert report["environment"]["isolation"] == "namespaces"
    shown = site.run("network", real, "doctor", env={"PATH": "/nowhere"}).stdout
    assert "no network namespace" in shown
