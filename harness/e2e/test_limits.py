"""The contract of limits: exact verdicts in every tier, and nothing that honest programs notice."""

import os
import signal
import subprocess
from pathlib import Path

import pytest

from site_setup import (
    ISOLATING,
    UNISOLATED,
    Setting,
    is_running,
    result_of,
    wait_for,
    wait_for_program,
)
from support import cases_of, needs

every_setting = pytest.mark.parametrize("setting", [*ISOLATING, UNISOLATED], ids=str)
main_tiers = pytest.mark.parametrize(
    "setting", [Setting("namespaces", root=False), Setting("landlock", root=False)], ids=str
)


def check(found, wanted):
    """`wanted` gives each input's verdict, and a part of its message."""
    wrong = {
        given: case
        for given, case in found.items()
        if case["verdict"] != wanted[given][0] or wanted[given][1] not in case.get("message", "")
    }
    assert wrong == {}


@every_setting
def test_honest_programs_notice_nothing(site):
    inputs = ["threads 5", "recurse 300000", "sparse", "reserve", "map-input", "reopen", "tmpfile"]
    inputs += ["mkstemp", "random", "sealed-input", "clean-environment", "hog 56", "sleep 100"]
    inputs += ["flood-errors 22", "litter", "tidy"]
    if site.setting.tier != "none":
        inputs.append("no-fork")
    found = site.cases("probe", inputs, "--jobs", 1, memory=64)
    check(found, dict.fromkeys(inputs, ("AC", "")))
    assert 56 * 1024 <= found["hog 56"]["memory_kib"] <= 60 * 1024
    assert found["random"]["memory_kib"] < 4096
    assert found["sleep 100"]["wall_ms"] >= 100


@every_setting
def test_limits_on_one_process(site):
    wanted = {
        "hog 70": ("MLE", "the limit is 64 MiB"),
        "hog 400": ("MLE", ""),
        "hog-after-main 100": ("MLE", ""),
        "recurse 5000000": ("MLE", ""),
        "flood 3": ("OLE", "printed more than 1 MiB"),
        "big-files 10": ("OLE", "scratch folder"),
        "deleted-files 10": ("OLE", "scratch folder"),
        "many-threads": ("RTE", "too many processes or threads"),
        "null 0": ("RTE", "SIGSEGV (invalid memory access"),
        "abort": ("RTE", "SIGABRT"),
        "raise 8": ("RTE", "SIGFPE"),
        "raise 15": ("RTE", "SIGTERM"),
        "exit 9": ("RTE", "exited with code 9"),
    }
    if site.setting.tier != "none":
        wanted["raise 9"] = wanted["kill 9"] = ("RTE", "sending SIGKILL")
    check(site.cases("probe", list(wanted), time=5, memory=64, output=1), wanted)


@pytest.mark.skipif(
    Path("/proc/sys/vm/overcommit_memory").read_text().strip() == "1",
    reason="this kernel is set to grant every request for memory",
)
@every_setting
def test_asking_for_more_than_the_machine_has(site):
    too_much = ("MLE", "MiB at once; the limit is 256 MiB")
    # The first takes the refusal in its stride, and the last must not inherit one.
    wanted = {"ask 0": ("AC", ""), "ask 1": too_much, "ask 2": too_much, "null 0": ("RTE", "")}
    if site.setting.tier == "none":
        wanted["ask 1"] = wanted["ask 2"] = ("RTE", "")
    check(site.cases("probe", list(wanted), "--jobs", 1), wanted)


@pytest.mark.unsanitized
@main_tiers
@pytest.mark.parametrize(
    ("size", "use", "verdict"),
    [
        ("3L << 30", "", "AC"),
        ("3L << 30", "std::fill_n(big, 100 << 20, 1);", "MLE"),
        ("1L << 42", "std::fill_n(big, 100 << 20, 1);", "MLE"),
    ],
)
@pytest.mark.long
def test_global_arrays_of_over_two_gibibytes(site, size, use, verdict):
    head = f"#include <algorithm>\n#include <iostream>\nvolatile char big[{size}], after[9];\n"
    site.write("big.cpp", head + f'int main() {{ {use} big[7] = after[1]; std::cout << "ok"; }}')
    check(site.cases("big.cpp", ["go"], memory=64), {"go": (verdict, "")})


@every_setting
def test_limits_on_time(site):
    wanted = {
        "burn 5000": ("TLE", "0.1 s of CPU time"),
        "threads 5000": ("TLE", "0.1 s of CPU time"),
        "sleep 30000": ("TLE", "wall clock"),
    }
    found = site.cases("probe", list(wanted), "--jobs", 3, time=0.1)
    check(found, wanted)
    assert found["sleep 30000"]["wall_ms"] >= 1300 > 100 > found["sleep 30000"]["cpu_ms"]


@every_setting
def test_limits_on_several_processes(site):
    wanted = {
        "children 2": ("AC", ""),
        "children 3000": ("TLE", "CPU time"),
        "unwaited-children 3000": ("TLE", "CPU time"),
        "hungry-children 12": ("MLE", ""),
        "many-children": ("RTE", "too many processes"),
    }
    found = site.cases("probe", list(wanted), time=0.3, memory=32, processes=8)
    check(found, wanted)
    assert found["children 2"]["approximate"] is True


@main_tiers
def test_a_limit_on_the_number_of_files(site):
    check(site.cases("probe", ["many-files"], time=10), {"many-files": ("OLE", "10,000 files")})


@main_tiers
def test_a_run_near_the_limit_is_repeated_alone(site):
    found = site.cases("probe", ["burn 100", "burn 280", "burn 380"], time=0.3)
    assert [(case["verdict"], case.get("repeated_alone")) for case in found.values()] == [
        ("AC", None),
        ("AC", True),
        ("TLE", True),
    ]


@every_setting
def test_a_shell_wrapper(site):
    site.write(
        "wrapper.sh", '#!/bin/sh\nf=$(mktemp) && cat >"$f" && tr a-z A-Z <"$f" >/dev/stdout\n'
    )
    assert site.cases("wrapper.sh", ["ok"], answer="OK")["ok"]["verdict"] == "AC"


GREETINGS = {
    "python3": ("a.py", "import threading\nthreading.Thread(target=print, args=['ok']).start()"),
    "javac": ("A.java", 'public class A { public static void main(String[] a) { new java.security.SecureRandom().nextInt(); System.out.println("ok"); } }'),
    "node": ("a.js", "console.log('ok')"),
    "go": ("a.go", 'package main\nimport "fmt"\nfunc main() { fmt.Println("ok") }'),
    "/usr/bin/rustc": ("a.rs", 'fn main() { std::thread::spawn(|| println!("ok")).join().unwrap(); }'),
}  # fmt: skip


@pytest.mark.unsanitized
@every_setting
@pytest.mark.parametrize(
    "tool",
    [
        pytest.param(tool, marks=[needs(tool)] + ([] if tool == "python3" else [pytest.mark.full]))
        for tool in GREETINGS
    ],
)
def test_runtimes_start_under_a_small_limit(site, tool):
    found = site.cases(site.write(*GREETINGS[tool]), ["go"], memory=32, env={"PATH": "/usr/bin"})
    check(found, {"go": ("AC", "")})


@pytest.mark.unsanitized
@main_tiers
def test_an_executable_built_with_a_sanitizer(site):
    site.write(
        "leak.c", '#include <stdio.h>\n#include <stdlib.h>\nint main(){malloc(9);puts("ok");}'
    )
    subprocess.run(
        ["gcc", "-w", "-fsanitize=address", "-o", "leak", "leak.c"], cwd=site.folder, check=True
    )
    check(site.cases("leak", ["go"], memory=64), {"go": ("AC", "")})


def parent_of(pid):
    return int(Path(f"/proc/{pid}/stat").read_text().rsplit(") ", 1)[1].split()[1])


@main_tiers
@pytest.mark.parametrize("victim", ["program", "runner"])
@pytest.mark.parametrize("kills", [1, 3])
def test_a_kill_from_outside_is_retried_and_then_a_judge_error(site, victim, kills):
    judge = site.start(site.problem({"a": ("sleep 2000", "ok")}, time=5), "probe")
    killed = []
    for _ in range(kills):
        killed.append(wait_for_program(judge, "main", besides=killed))
        os.kill(killed[-1] if victim == "program" else parent_of(killed[-1]), signal.SIGKILL)
    result = result_of(judge)
    wanted = ("AC", 100, 0) if kills == 1 else ("JE", None, 3)
    assert (result["verdict"], result["score"], judge.returncode) == wanted
    assert list(site.temporary.iterdir()) == []


@pytest.mark.parametrize("setting", [Setting("landlock", root=True)], ids=str)
def test_a_full_disk_is_a_judge_error(site):
    small_disk = [
        "unshare",
        "-m",
        "sh",
        "-c",
        'mount -t tmpfs -o size=4m,mode=755 x "$TMPDIR" && exec "$@"',
        "sh",
    ]
    if subprocess.run(["unshare", "-m", "true"], check=False).returncode != 0:
        pytest.skip("needs a mount namespace for a small disk")
    result = result_of(
        site.start(site.problem({"a": ("big-files 1", "ok")}), "probe", wrapper=small_disk)
    )
    assert (result["verdict"], result["score"]) == ("JE", None)
    assert "is full" in result["message"]


@main_tiers
def test_a_suspended_judge_does_not_time_a_program_out(site):
    site.write("late.sh", "#!/bin/sh\nsleep 0.5\nyes '' | head -n 200000\necho ok\n")
    judge = site.start(site.problem({"a": ("", "ok")}, time=0.3), "late.sh")
    script = parent_of(wait_for_program(judge, "sleep"))
    judge.send_signal(signal.SIGSTOP)
    wait_for(lambda: not is_running(script))
    judge.send_signal(signal.SIGCONT)
    case = cases_of(result_of(judge))[0]
    assert (case["verdict"], case["repeated_alone"]) == ("AC", True)
